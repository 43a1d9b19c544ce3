#include "domain/guarded_clock.h"
#include "intake/service.h"
#include "outbox/publishing.h"
#include "support/programs.h"
#include "support/suite.h"
#include "support/test_ledger.h"

namespace hl::test {

using namespace std::chrono_literals;

class ClockTest : public QObject {
    Q_OBJECT

    static constexpr Duration tenYears = 24h * 3653;

private slots:
    void sleepIsFollowedAndAJumpIsNot() {
        const Instant start = at("2027-01-02T12:00:00Z");
        Instant wall = start;
        Duration uptime = 5s;
        GuardedClock clock([&] { return wall; }, [&] { return uptime; });
        wall += 72h;
        uptime += 72h;
        QCOMPARE(clock.now(), start + 72h);
        wall += tenYears;
        QCOMPARE(clock.now(), start + 72h);
        QCOMPARE(clock.ignoredTime(), wall);
        wall -= 2 * tenYears;
        QCOMPARE(clock.now(), wall);
        wall += tenYears + 1h;
        QCOMPARE(clock.now(), start + 73h);
        QVERIFY(!clock.ignoredTime());
    }

    void aRunningLedgerShowsAWrongClockAndLosesNothing() {
        TestLedger books(systemNow() - 1h);
        std::atomic<Duration> error{};
        Service service(books.path(), secretsFor("none"), {.now = [&] { return systemNow() + error.load(); }});
        const QUrl url = service.listen({.port = 0}).url() + "/hooks/shop";
        for (const auto& [wrongBy, shown] :
             {std::pair(tenYears, "has jumped"), {-1h, "is behind the ledger"}}) {
            error = wrongBy;
            QCOMPARE(post(url, genericEvent(shown)).status, 200);
            VERIFY_HAS(service.trouble(), shown);
            error = Duration();
            QCOMPARE(service.trouble(), "");
        }
        QCOMPARE(books.moment().tally.entries, 2);
        QVERIFY(std::chrono::abs(books.entry(2).recordedAt - systemNow()) < 1min);
        QCOMPARE(books.problems(), "");
    }

    void aLedgerWrittenYearsAheadStillPublishesAndTakesEntriesForToday() {
        TestLedger books;
        const auto lease = [&] {
            return books
                .write([](Transaction& transaction) { return leaseDue(transaction, {}, "subscriber", 9); })
                .size();
        };
        books.clock += tenYears;
        books.deliver(genericEvent("1"));
        QCOMPARE(lease(), 1U);
        books.clock -= tenYears;
        QCOMPARE(lease(), 1U);
        const EntryId posted = books.write([](Transaction& transaction) {
            return postByHand(transaction, {.postings = typedFlow("A", "B", "1", "USD").postings()},
                              {"tester", "Why", {}});
        });
        QCOMPARE(books.entry(posted).effectiveAt, books.clock);
    }
};

const Registered<ClockTest> clockTest(__FILE__);

} // namespace hl::test

#include "clock_test.moc"
