#include "gui/shell/main_window.h"

#include "gui/monthend/handover_page.h"
#include "gui/shell/help_window.h"
#include "gui/shell/new_ledger_dialog.h"
#include "gui/shell/welcome_page.h"
#include "senders/standard_webhooks.h"
#include "sim/sample.h"

#include <QActionGroup>
#include <QApplication>
#include <QDragEnterEvent>
#include <QFileDialog>
#include <QMenuBar>
#include <QMimeData>
#include <QSettings>
#include <QStandardPaths>

namespace hl::gui {

namespace {

QString samplePath() {
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/Sample shop.ledger";
}

QAction* addCommand(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys,
                    std::function<void()> act) {
    QAction* action = menu->addAction(text, keys, menu, std::move(act));
    action->setObjectName(name);
    return action;
}

void openInNewWindow(const QString& path, const std::function<void(Session&)>& whenOpen) {
    auto* window = new MainWindow;
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->openLedger(path, {.pane = "balances", .whenOpen = whenOpen});
    window->show();
}

} // namespace

MainWindow::MainWindow() {
    setAcceptDrops(true);
    setCentralWidget(holding(column({m_banner, {m_pages, 1}}, 0, 0)));
    addMenus();
    const auto action = [this](const char* name) { return findChild<QAction*>(name); };
    m_pages->addWidget(scrolling(new WelcomePage(
        {{action("openSample"), "past",
          Text::tr("Six weeks of a small shop. Find out why yesterday's 14:02 figure is different today.")},
         {action("newLedger"), "plus",
          Text::tr("Get an address for your webhooks, and watch a duplicate being stopped.")},
         {action("simulator"), "simulator",
          Text::tr("Watch a retry break the usual handlers, step by step, and watch this one hold.")},
         {action("lessons"), "lesson",
          Text::tr("Eight short lessons for a class or for yourself: predict, run, and see why.")},
         {action("probe"), "probe",
          Text::tr("Send retries, races and forgeries to your own handler, and see if it holds.")},
         {action("openLedger"), "folder",
          Text::tr("Or drop a file on this window. Opening a ledger never listens or publishes.")}},
        [this](const QString& path) { openLedger(path); })));
    connect(&m_sampleMaking, &Query::failed, this,
            [this](const QString& message) { m_banner->say(Tone::Bad, message); });
    connect(m_pages, &QStackedLayout::currentChanged, this, [this] {
        m_goMenu->setEnabled(m_view != nullptr && m_pages->currentWidget() == m_view);
        for (QAction* each : m_goMenu->actions())
            each->setEnabled(m_goMenu->isEnabled());
    });
    m_goMenu->setEnabled(false);
    closeLedger();
    if (restoreGeometry(QSettings().value("geometry").toByteArray()))
        return;
    const QSize usual(1280, 760);
    const QSize room = screen()->availableSize();
    resize(usual.boundedTo(room));
    if (room.height() < usual.height() + 40) // There is a title bar to fit as well.
        setWindowState(Qt::WindowMaximized);
}

MainWindow::~MainWindow() {
    closeLedger();
    // These hold queries on m_chores.
    delete m_simulator;
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
}

void MainWindow::addMenus() {
    QMenu* file = menuBar()->addMenu(Text::tr("&File"));
    addCommand(file, "newLedger", Text::tr("&New ledger..."), QKeySequence::New, [this] { newLedger(); });
    addCommand(file, "openLedger", Text::tr("&Open a ledger..."), QKeySequence::Open,
               [this] { chooseLedger(false); });
    addCommand(file, "openReadOnly", Text::tr("Open &read-only..."), {}, [this] { chooseLedger(true); });
    addCommand(file, "openSample", Text::tr("Open the &sample"), {}, [this] { openSample(false); });
    file->addSeparator();
    QAction* importing =
        addCommand(file, "importHistory", Text::tr("&Import..."), {}, [this] { m_view->offerImport(); });
    QAction* verifying = addCommand(file, "verifyLedger", Text::tr("&Verify"), {},
                                    [this] { m_view->showHandover().verifyLedger(); });
    QAction* copying = addCommand(file, "copyLedger", Text::tr("Save a copy for the &auditor..."), {},
                                  [this] { m_view->showHandover().offerCopy(); });
    connect(file, &QMenu::aboutToShow, this, [=, this] {
        importing->setEnabled(m_goMenu->isEnabled() && !m_session->isReadOnly());
        for (QAction* each : {verifying, copying})
            each->setEnabled(m_goMenu->isEnabled());
    });
    addCommand(file, "closeLedger", Text::tr("&Close ledger"), Qt::CTRL | Qt::Key_W, [this] { closeLedger(); });
    addCommand(file, "quit", Text::tr("&Quit"), Qt::CTRL | Qt::Key_Q, &QApplication::closeAllWindows);
    m_goMenu = menuBar()->addMenu(Text::tr("&Go"));
    addViewMenu();
    QMenu* learn = menuBar()->addMenu(Text::tr("&Learn"));
    addCommand(learn, "simulator", Text::tr("&Simulator"), Qt::Key_F7,
               [this] { showSimulator(SimulatorPage::Run); });
    addCommand(learn, "lessons", Text::tr("&Lessons"), Qt::Key_F8,
               [this] { showSimulator(SimulatorPage::Lessons); });
    addCommand(learn, "probe", Text::tr("&Probe your endpoint"), Qt::Key_F9,
               [this] { showSimulator(SimulatorPage::Probe); });
    addCommand(menuBar()->addMenu(Text::tr("&Help")), "manual", Text::tr("&Manual"), Qt::Key_F1,
               [this] { showManual(this); });
}

void MainWindow::addViewMenu() {
    QMenu* view = menuBar()->addMenu(Text::tr("&View"));
    auto* modes = new QActionGroup(view);
    for (int mode = 0;
         const QString& text : {Text::tr("&System colours"), Text::tr("&Light"), Text::tr("&Dark")}) {
        QAction* action =
            modes->addAction(view->addAction(text, view, [mode] { theme::setMode(theme::Mode(mode)); }));
        action->setCheckable(true);
        action->setChecked(theme::mode() == theme::Mode(mode++));
    }
    view->addSeparator();
    QAction* present = addCommand(view, "present", Text::tr("&Presenter mode"), Qt::Key_F5,
                                  [] { theme::setPresenting(!theme::isPresenting()); });
    present->setCheckable(true);
    connect(view, &QMenu::aboutToShow, present, [present] { present->setChecked(theme::isPresenting()); });
}

void MainWindow::openLedger(const QString& path, const OpenOptions& options) {
    closeLedger();
    m_banner->say(Tone::Quiet, {});
    m_session = std::make_unique<Session>(path, options.isReadOnly);
    connect(m_session.get(), &Session::opened, this, [this, options] { showLedger(options); });
    connect(m_session.get(), &Session::failedToOpen, this,
            [this](const QString& message) { m_banner->say(Tone::Bad, message); });
    connect(m_session.get(), &Session::otherLedgerRequested, this, openInNewWindow);
}

void MainWindow::showSimulator(SimulatorPage::Tab tab) {
    if (m_simulator == nullptr) {
        m_simulator = new SimulatorPage(m_chores, openInNewWindow, [this] {
            m_pages->setCurrentWidget(m_view != nullptr ? m_view : m_pages->widget(0));
        });
        m_pages->addWidget(m_simulator);
    }
    m_pages->setCurrentWidget(m_simulator);
    m_simulator->setFocus();
    m_simulator->showTab(tab);
}

void MainWindow::showLedger(const OpenOptions& options) {
    std::function<void()> reset;
    // Only our own sample can be reset; a file that merely says it is one is never deleted.
    if (m_session->path() == samplePath() && !m_session->isReadOnly())
        reset = [this] { QTimer::singleShot(0, this, [this] { openSample(true); }); };
    m_view = new LedgerView(*m_session, *m_goMenu, reset);
    if (!options.pane.isEmpty())
        m_view->showPane(options.pane);
    m_pages->addWidget(m_view);
    m_pages->setCurrentWidget(m_view);
    m_view->setFocus();
    const QString name = QFileInfo(m_session->path()).fileName();
    setWindowTitle(fill(
        m_session->isReadOnly() ? Text::tr("%1 (read-only) — Hookledger") : Text::tr("%1 — Hookledger"), name));
    rememberRecent(m_session->path());
    if (options.whenOpen)
        options.whenOpen(*m_session);
}

void MainWindow::closeLedger() {
    delete std::exchange(m_view, nullptr);
    m_session.reset();
    m_pages->setCurrentIndex(0);
    setWindowTitle("Hookledger");
}

void MainWindow::chooseLedger(bool isReadOnly) {
    const QString path = QFileDialog::getOpenFileName(this, Text::tr("Open a ledger"), {},
                                                      Text::tr("Ledgers (*.ledger);;All files (*)"));
    if (!path.isEmpty())
        openLedger(path, {.isReadOnly = isReadOnly});
}

void MainWindow::newLedger() {
    const auto listen = [](Session& session) { session.engine().listen(http::Address().text(), true); };
    (new NewLedgerDialog(this, m_chores, [=, this](const QString& path) {
        openLedger(path, {.pane = "sources", .whenOpen = listen});
    }))->open();
}

void MainWindow::openSample(bool afresh) {
    closeLedger();
    m_sampleMaking.run(
        [afresh, path = samplePath()](const Progress&) {
            for (const char* part : {"", "-wal", "-shm"})
                if (afresh)
                    QFile::remove(path + part);
            QDir().mkpath(QFileInfo(path).path());
            if (!QFileInfo::exists(path)) {
                createSample(path, Zone::ofMachine(), systemNow());
                Store store(path, Access::Read);
                saveSecrets(localName(store), "stripe", {standard_webhooks::newSecret()});
            }
            return path;
        },
        [this](const QString& path) {
            openLedger(
                path,
                {.pane = "balances", .whenOpen = [](Session& session) {
                     session.engine().setPublishing(true);
                     emit session.notice(
                         Tone::Waiting,
                         fill(Text::tr("This is a made-up shop. On %1 a wrong payment stood in its books. "
                                       "Press the bookmark at the lower left to go there, then open Changes."),
                              session.zone().format(session.setup().bookmark.value_or(Instant()),
                                                    "d MMM 'at' HH:mm")));
                 }});
        });
}

void MainWindow::closeEvent(QCloseEvent* /*event*/) {
    QSettings().setValue("geometry", saveGeometry());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->urls().value(0).isLocalFile())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    openLedger(event->mimeData()->urls().value(0).toLocalFile());
}

} // namespace hl::gui
