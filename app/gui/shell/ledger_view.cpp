#include "gui/shell/ledger_view.h"

#include "gui/attention/attention_pane.h"
#include "gui/balances/balances_pane.h"
#include "gui/changes/changes_pane.h"
#include "gui/deliveries/deliveries_pane.h"
#include "gui/journal/journal_pane.h"
#include "gui/monthend/month_end_pane.h"
#include "gui/outbox/outbox_pane.h"
#include "gui/reports/reports_pane.h"
#include "gui/sources/import_dialog.h"
#include "gui/sources/sources_pane.h"
#include "gui/trace/trace_view.h"

#include <QMenu>
#include <QSettings>
#include <QShortcut>
#include <QSplitter>

namespace hl::gui {

LedgerView::LedgerView(Session& session, QMenu& goMenu, const std::function<void()>& resetSample)
    : m_session(&session), m_sidebar(new Sidebar(session, resetSample)), m_timeBar(new TimeBar(session)) {
    QWidget* pages = holding(m_stack);
    addPane("balances", Text::tr("Balances"), new BalancesPane(session));
    addPane("journal", Text::tr("Journal"), new JournalPane(session));
    addPane("changes", Text::tr("Changes"), new ChangesPane(session));
    addPane("deliveries", Text::tr("Deliveries"), new DeliveriesPane(session));
    const int attention = m_stack->count();
    addPane("attention", Text::tr("Needs attention"), new AttentionPane(session));
    auto* reports = new ReportsPane(session);
    addPane("reports", Text::tr("Reports"), reports);
    m_monthEnd = new MonthEndPane(session, [this, reports] {
        reports->showReport("late-entries");
        showPane("reports");
    });
    addPane("monthEnd", Text::tr("Month end"), m_monthEnd);
    addPane("outbox", Text::tr("Outbox"), new OutboxPane(session));
    addPane("sources", Text::tr("Sources"), new SourcesPane(session));

    auto* body = qobject_cast<QSplitter*>(
        remembered("trace", Qt::Horizontal, pages, new TraceView(session), {780, 300}));
    body->setStretchFactor(0, 1);
    setLayout(row({m_sidebar, rule(), {column({m_timeBar, rule(), m_banner, {body, 1}}, 0, 0), 1}}, 0, 0));
    addActions(goMenu);
    const auto fitTrace = [this, trace = body->widget(1)] {
        trace->setVisible(m_panes.at(size_t(m_stack->currentIndex()))->usesTrace());
    };
    connect(&m_monthEnd->steps(), &QTabBar::currentChanged, this, fitTrace);

    const auto showCount = [this, attention] {
        m_sidebar->setCount(attention, m_session->view().moment.tally.openConcerns());
    };
    connect(&session, &Session::viewChanged, this, showCount);
    connect(&session, &Session::notice, m_banner, &Banner::say);
    // The trace and its buttons must be about what is selected in the pane that can be seen.
    connect(&session, &Session::selected, this,
            [this](const Link& link) { m_selections[m_stack->currentWidget()] = link; });
    connect(&session, &Session::revealed, this, &LedgerView::reveal);
    connect(&m_sidebar->panes(), &QListWidget::currentRowChanged, this, [this, fitTrace](int pane) {
        m_stack->setCurrentIndex(pane);
        m_banner->dropGoodNews();
        fitTrace();
        emit m_session->selected(m_selections[m_stack->currentWidget()]);
        QSettings().setValue("pane", m_stack->currentWidget()->objectName());
    });
    showCount();
    showPane(QSettings().value("pane", "balances").toString());
    setFocusProxy(&m_sidebar->panes());
}

void LedgerView::offerImport() {
    showPane("sources");
    if (const std::vector<Source>& sources = m_session->setup().sources; sources.size() == 1)
        (new ImportDialog(this, *m_session, sources.front()))->open();
    else
        m_banner->say(Tone::Quiet,
                      Text::tr("Choose Import on the source that the file is from, or add that source first."));
}

HandoverPage& LedgerView::showHandover() {
    showPane("monthEnd");
    return m_monthEnd->showHandover();
}

void LedgerView::addPane(const char* name, const QString& title, Pane* pane) {
    pane->setObjectName(QString(name) + "Pane");
    pane->setAccessibleName(title);
    // A pane gives way on a small screen, rather than make the window larger than it.
    pane->setMinimumSize(360, 160);
    m_panes.push_back(pane);
    m_stack->addWidget(pane);
    m_sidebar->addPane(name, title);
}

void LedgerView::showPane(const QString& name) {
    const auto found =
        std::ranges::find_if(m_panes, [&](const Pane* pane) { return pane->objectName().startsWith(name); });
    m_sidebar->panes().setCurrentRow(found == m_panes.end() ? 0 : int(found - m_panes.begin()));
}

// A link to something recorded after the cursor is shown in the trace alone, so that the moment is kept.
void LedgerView::reveal(const Link& link) {
    const Tally& known = m_session->view().moment.tally;
    const std::array last{qint64(0), qint64(0), known.entries, known.requests, known.entries, known.concerns};
    if (!m_session->isGoingLive() && link.id > last.at(size_t(link.kind)))
        return;
    for (Pane* pane : m_panes)
        if (pane->reveal(link)) {
            m_selections[pane] = link;
            showPane(pane->objectName());
        }
}

// A presenter steps through time with the plain arrow keys.
void LedgerView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange)
        for (QShortcut* arrow : findChildren<QShortcut*>(Qt::FindDirectChildrenOnly))
            arrow->setEnabled(theme::isPresenting());
}

void LedgerView::addActions(QMenu& menu) {
    const auto add = [&](const QString& text, const QKeySequence& keys, std::function<void()> act) {
        QAction* action = addAction(text, keys);
        connect(action, &QAction::triggered, this, std::move(act));
        menu.addAction(action);
    };
    add(Text::tr("Type a time"), Qt::CTRL | Qt::Key_T, [this] { m_timeBar->focusKnownAt(); });
    add(Text::tr("One entry back"), Qt::ALT | Qt::Key_Left, [this] { m_session->stepEntries(-1); });
    add(Text::tr("One entry on"), Qt::ALT | Qt::Key_Right, [this] { m_session->stepEntries(1); });
    add(Text::tr("Return to live"), Qt::CTRL | Qt::Key_L, [this] { m_session->setKnownAt(Latest{}); });
    add(Text::tr("Search"), QKeySequence::Find, [this] {
        if (m_stack->currentWidget()->findChild<QLineEdit*>("search") == nullptr)
            showPane("journal");
        m_stack->currentWidget()->findChild<QLineEdit*>("search")->setFocus(Qt::ShortcutFocusReason);
    });
    add(Text::tr("Trace"), Qt::Key_F6,
        [this] { findChild<QWidget*>("traceSteps")->setFocus(Qt::ShortcutFocusReason); });
    for (const auto& [key, by] : {std::pair(Qt::Key_Left, -1), std::pair(Qt::Key_Right, 1)})
        (new QShortcut(key, this, this, [this, count = by] {
            m_session->stepEntries(count);
        }))->setEnabled(theme::isPresenting());
    menu.addSeparator()->setParent(this);
    for (int number = 0; Pane * pane : m_panes)
        add(pane->accessibleName(), Qt::CTRL | Qt::Key(Qt::Key_1 + number++), [this, pane] {
            showPane(pane->objectName());
            pane->setFocus();
        });
}

} // namespace hl::gui
