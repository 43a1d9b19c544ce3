#include "bench.h"
#include "gui/shell/ledger_view.h"
#include "gui/shell/main_window.h"
#include "gui/style/theme.h"
#include "sim/chance.h"

#include <QtWidgets>

namespace hl::bench {

using namespace std::chrono_literals;

namespace {
// Does `act` sixty times a second for two seconds, and watches a 1 ms timer for the longest gap in between.
void measureStall(const QString& what, const std::function<void(int frame)>& act) {
    qint64 longest = 0;
    QElapsedTimer sinceTick;
    QTimer tick;
    QTimer frames;
    QEventLoop loop;
    QObject::connect(&tick, &QTimer::timeout, [&] {
        longest = std::max(longest, sinceTick.nsecsElapsed());
        sinceTick.start();
    });
    QObject::connect(&frames, &QTimer::timeout,
                     [&, frame = 0]() mutable { frame < 120 ? act(frame++) : loop.quit(); });
    for (QTimer* timer : {&tick, &frames})
        timer->setTimerType(Qt::PreciseTimer);
    sinceTick.start();
    tick.start(1ms);
    frames.start(16ms);
    loop.exec();
    print("stall " + what, double(longest) / 1e6);
}

struct OpenWindow {
    OpenWindow(const QString& path, bool isReadOnly) {
        gui::theme::install();
        window.resize(1280, 720);
        window.show();
        QElapsedTimer timer;
        timer.start();
        QEventLoop loop;
        window.openLedger(path, {isReadOnly, "balances", [&](gui::Session&) { loop.quit(); }});
        loop.exec();
        print("open", double(timer.nsecsElapsed()) / 1e6);
        view = &dynamic_cast<gui::LedgerView&>(
            *window.findChild<QWidget*>("panes")->parentWidget()->parentWidget());
    }
    void show(const char* pane) const {
        view->showPane(pane);
        QEventLoop loop;
        QTimer::singleShot(300ms, &loop, &QEventLoop::quit);
        loop.exec();
    }

    gui::MainWindow window;
    gui::LedgerView* view = nullptr;
};

// From setting the cursor until the balances for it have come.
double timeJumps(const OpenWindow& open) {
    gui::Session& session = *open.window.session();
    const QAbstractItemModel* balances = open.window.findChild<QTreeView*>("balances")->model();
    constexpr int jumps = 100;
    Chance chance(4);
    QElapsedTimer timer;
    timer.start();
    for (int jump = 0; jump < jumps; ++jump) {
        QEventLoop loop;
        QObject::connect(balances, &QAbstractItemModel::dataChanged, &loop, &QEventLoop::quit);
        QObject::connect(balances, &QAbstractItemModel::modelReset, &loop, &QEventLoop::quit);
        QTimer::singleShot(1s, &loop, &QEventLoop::quit);
        session.setKnownAt(session.setup().createdAt + chance.between(0us, 24h * 365));
        loop.exec();
    }
    return double(timer.nsecsElapsed()) / 1e6 / jumps;
}
} // namespace

void timeWindow(const QString& path) {
    const OpenWindow open(path, true);
    gui::Session& session = *open.window.session();
    open.show("balances");
    print("jump", timeJumps(open));
    for (const char* pane : {"balances", "changes", "deliveries", "outbox", "reports", "journal"}) {
        session.setKnownAt(Latest{});
        open.show(pane);
        measureStall(fill("scrubbing %1", pane), [&](int frame) {
            session.setKnownAt(session.setup().createdAt + (24h * 3 * (120 - frame)));
        });
    }
    session.setKnownAt(Latest{});
    open.show("journal");
    auto* table = open.window.findChild<QTableView*>("journal");
    QScrollBar* bar = table->verticalScrollBar();
    measureStall("scrolling",
                 [&](int frame) { bar->setValue(frame < 60 ? frame * 7 : bar->maximum() / 120 * frame); });
    measureStall("selecting all",
                 [&](int frame) { frame % 20 == 0 ? table->selectAll() : table->selectRow(frame); });
    auto* search = open.window.findChild<QWidget*>("journalPane")->findChild<QLineEdit*>("search");
    measureStall("searching", [&](int frame) { search->setText(frame < 60 ? "Order 7777" : "Order 5"); });
}

void timeWindowReceiving(const QString& path, const QString& address) {
    const OpenWindow open(path, false);
    open.window.session()->engine().listen(address);
    for (const char* pane : {"balances", "deliveries"}) {
        open.show(pane);
        measureStall(fill("receiving, %1", pane), [](int) {});
    }
}

} // namespace hl::bench
