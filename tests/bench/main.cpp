// hookledger-bench fill FILE ENTRIES   makes a year of entries in 55 accounts, 5% back-dated by up to 90 days
// hookledger-bench window FILE         works the real window and prints how long its event loop stalls
#include "gui/shell/main_window.h"
#include "ledger/handler.h"
#include "ledger/manual.h"
#include "ledger/setup.h"
#include "reports/balances.h"
#include "sim/chance.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QScrollBar>

#include <cstdio>

namespace hl::bench {

using namespace std::chrono_literals;

namespace {

void fillLedger(const QString& path, qint64 entries) {
    const Source source{"shop", "generic", false, {}};
    Instant clock = systemNow() - 24h * 366;
    const World world{.now = [&] { return clock; }};
    createLedger(path, Zone(), world, [&](Transaction& transaction) { addSource(transaction, source); });
    Ledger ledger(path, world);
    Chance chance(1);
    const auto addEvent = [&](Transaction& transaction) {
        clock += Duration(24h * 365) / entries;
        const Instant happened = clock - (chance.percent(5) ? chance.between(0us, 24h * 90) : 0us);
        const QString body = fill(
            R"({"event_id":"evt_%1","occurred_at":"%2","data":{"amount_minor":%3,"currency":"USD","user_id":%4,"description":"Order %5"}})",
            chance.letters(16), toRfc3339(happened), chance.between(100, 99'999), chance.between(1, 54),
            transaction.tally().entries);
        const Arrival arrival = Arrival::of(source, {.target = "/hooks/shop", .body = body.toUtf8()}, clock);
        const Delivery first = receive(transaction, arrival);
        if (chance.percent(10))
            receive(transaction, arrival);
        if (chance.between(1, 1000) == 1 && transaction.tally().entries < entries)
            voidEntry(transaction, first.entries.front(), {"bench", "One in a thousand", {}});
        transaction.seal();
    };
    while (lastRecord(ledger.store()).tally.entries < entries)
        ledger.write([&](Transaction& transaction) {
            for (int batch = 0; batch < 20'000 && transaction.tally().entries < entries; ++batch)
                addEvent(transaction);
        });
}

// Does `act` sixty times a second for three seconds, and watches a 1 ms timer for the gaps in between.
void measure(const char* what, const std::function<void(int frame)>& act) {
    std::vector<qint64> gaps;
    QElapsedTimer sinceTick;
    QTimer tick;
    QTimer frames;
    QEventLoop loop;
    QObject::connect(&tick, &QTimer::timeout, [&] {
        gaps.push_back(sinceTick.nsecsElapsed() / 1000);
        sinceTick.start();
    });
    QObject::connect(&frames, &QTimer::timeout,
                     [&, frame = 0]() mutable { frame < 180 ? act(frame++) : loop.quit(); });
    for (QTimer* timer : {&tick, &frames})
        timer->setTimerType(Qt::PreciseTimer);
    sinceTick.start();
    tick.start(1ms);
    frames.start(16ms);
    loop.exec();
    std::printf("%-28s longest stall %5.1f ms, stalls over 16.7 ms: %td\n", what,
                double(std::ranges::max(gaps)) / 1000,
                std::ranges::count_if(gaps, [](qint64 gap) { return gap > 16'700; }));
}

void workWindow(const QString& path) {
    gui::theme::install();
    gui::MainWindow window;
    window.resize(1280, 720);
    window.show();
    window.openLedger(path, {.isReadOnly = true, .pane = "balances"});
    measure("open", [](int) {});
    gui::Session& session = *window.session();
    auto* view =
        dynamic_cast<gui::LedgerView*>(window.findChild<QWidget*>("panes")->parentWidget()->parentWidget());
    const auto scrub = [&](int frame) {
        session.setKnownAt(session.span().second -
                           ((session.span().second - session.span().first) / 181 * (frame + 1)));
    };
    for (const char* pane : {"balances", "changes", "deliveries", "outbox", "journal"}) {
        view->showPane(pane);
        measure(qPrintable(fill("scrub %1", pane)), scrub);
        session.setKnownAt(Latest{});
    }
    auto* table = window.findChild<QTableView*>("journal");
    QScrollBar* bar = table->verticalScrollBar();
    measure("scroll journal by rows", [&](int frame) { bar->setValue(frame * 7); });
    measure("drag journal's scroll bar", [&](int frame) { bar->setValue(bar->maximum() / 180 * frame); });
    measure("select all", [&](int frame) { frame % 20 == 0 ? table->selectAll() : table->selectRow(frame); });
    auto* search = window.findChild<QWidget*>("journalPane")->findChild<QLineEdit*>("search");
    measure("search", [&](int frame) { search->setText(frame < 90 ? "Order 7777" : "Order 5"); });

    Store store(path, Access::ReadOnly);
    Chance chance(2);
    const auto anyTime = [&] {
        return session.span().first + chance.between(0us, session.span().second - session.span().first);
    };
    for (const bool withEffective : {false, true}) {
        QElapsedTimer timer;
        timer.start();
        for (int round = 0; round < 1000; ++round)
            balancesAt(store, momentAt(store, anyTime(), systemNow()), withEffective ? anyTime() : endOfTime);
        std::printf("balances at %-16s mean %.2f ms\n", withEffective ? "two random times" : "a random time",
                    double(timer.elapsed()) / 1000);
    }
}

} // namespace

} // namespace hl::bench

int main(int argc, char** argv) {
    qputenv("QT_NO_GLIB", "1");
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("hookledger-bench");
    const QStringList words = QApplication::arguments();
    if (words.value(1) == "fill")
        hl::bench::fillLedger(words.value(2), words.value(3).toLongLong());
    else
        hl::bench::workWindow(words.value(2));
}
