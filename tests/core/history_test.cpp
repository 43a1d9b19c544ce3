#include "reports/balances.h"
#include "reports/changes.h"
#include "reports/copies.h"
#include "reports/journal_report.h"
#include "reports/statement.h"
#include "support/suite.h"
#include "support/test_ledger.h"

namespace hl::test {

using namespace std::chrono_literals;

// Random histories against a plain list that shares no logic with the engine.
class HistoryTest : public QObject {
    Q_OBJECT

    struct Item {
        Instant recorded;
        Instant effective;
        QString account;
        qint64 cents = 0;
        bool isVoid = false;
        bool isVoided = false;
    };
    using Sums = std::map<QString, qint64>;

    static Sums sum(const std::vector<Item>& items, const std::function<bool(const Item&)>& counts) {
        Sums sums;
        for (const Item& item : items)
            if (counts(item)) {
                sums[item.account] += item.cents;
                sums["Pool"] -= item.cents;
            }
        return sums;
    }
    static Sums asSums(const std::vector<Posting>& balances) {
        Sums sums;
        for (const auto& [account, amount] : balances)
            sums[account] = amount.minor;
        return sums;
    }

    static void live(TestLedger& books, Chance& chance, int steps, int accounts, std::vector<Item>& entries,
                     std::vector<Item>& copies) {
        std::vector<std::pair<QByteArray, Item>> sent;
        const auto step = [&](Transaction& transaction) {
            books.clock += chance.percent(20) ? 0us : chance.between(1us, 2h);
            const auto deliver = [&](const QByteArray& body) {
                receive(transaction, Arrival::of({"shop", "generic", false, {}}, {.body = body}, books.clock));
            };
            if (const qint64 roll = sent.empty() ? 99 : chance.between(0, 99); roll < 15) {
                auto [body, copy] = chance.pick(sent);
                copy.recorded = books.clock;
                deliver(body);
                copies.push_back(copy);
            } else if (roll < 25) {
                const auto index = size_t(chance.between(0, std::ssize(entries) - 1));
                if (entries[index].isVoid)
                    return;
                const Instant when = entries[index].effective + (chance.percent(50) ? 0h : 100h);
                voidEntry(transaction, EntryId(index) + 1, {"tester", "Why not", when});
                transaction.seal();
                if (!std::exchange(entries[index].isVoided, true))
                    entries.push_back({books.clock, when, entries[index].account, -entries[index].cents, true});
            } else {
                const Item item{
                    books.clock, books.clock - (chance.percent(30) ? chance.between(-24h, 2000h) : 0us),
                    fill("A:%1", chance.between(1, accounts)), chance.between(1, 1'000'000'000'000)};
                sent.emplace_back(
                    fill(
                        R"({"event_id":%1,"type":"transfer","occurred_at":"%2","data":{"amount_minor":%3,"currency":"USD","debit":"%4","credit":"Pool"}})",
                        sent.size(), toRfc3339(item.effective), item.cents, item.account)
                        .toUtf8(),
                    item);
                deliver(sent.back().first);
                entries.push_back(item);
            }
        };
        for (int done = 0; done < steps;)
            books.ledger->write([&](Transaction& transaction) {
                for (qint64 batch = chance.between(1, 300); batch > 0; --batch, ++done)
                    step(transaction);
            });
    }

private slots:
    void anyPairOfTimesAgreesWithAPlainModel_data() {
        QTest::addColumn<int>("seed");
        QTest::addColumn<int>("steps");
        QTest::addColumn<int>("accounts");
        QTest::newRow("seed 1: short") << 1 << 40 << 3;
        QTest::newRow("seed 2: a few blocks") << 2 << 1500 << 5;
        QTest::newRow("seed 3: two levels, many accounts") << 3 << 12'000 << 700;
    }
    void anyPairOfTimesAgreesWithAPlainModel() {
        QFETCH(const int, seed);
        QFETCH(const int, steps);
        QFETCH(const int, accounts);
        Chance chance{quint64(seed)};
        TestLedger books;
        std::vector<Item> entries;
        std::vector<Item> copies;
        live(books, chance, steps, accounts, entries, copies);
        Store store(books.path(), Access::Read);
        CopyCounter counter;
        // On an entry's own time, or a microsecond either side.
        const auto near = [&](Instant Item::* time) {
            return chance.pick(entries).*time + chance.between(-1us, 1us);
        };
        for (int round = 0; round < 60; ++round) {
            const auto [known, later] = std::ranges::minmax({near(&Item::recorded), near(&Item::recorded)});
            const Instant through = round % 4 == 0 ? endOfTime : near(&Item::effective);
            const auto counts = [&, at = known](const Item& item) {
                return item.recorded <= at && item.effective <= through;
            };
            const Moment moment = books.moment(known);
            const EntryId last = moment.tally.entries;
            Sums expected = sum(entries, counts);
            QVERIFY(asSums(balancesAt(store, moment, through)) == expected);
            QVERIFY(asSums(balancesOf(store, counter.extraAt(store, moment.tally.requests, through))) ==
                    sum(copies, counts));
            QCOMPARE(findInJournal(store, {.after = last / 3}, {}, last).ids.slice(0, last),
                     findInJournal(store, {.amount = "0..", .after = last / 3}, {}, last).ids.slice(0, last));
            QCOMPARE(findInJournal(store, {.effectiveThrough = through}, {}, last).ids.size(),
                     std::ranges::count_if(entries, counts));

            const Statement statement =
                statementOf(store, {{"Pool", Currency::of("USD")}, near(&Item::effective), through}, last);
            QCOMPARE(statement.items.empty() ? statement.opening.minor : statement.items.back().balance,
                     expected["Pool"]);

            const auto between = [&, from = known, to = later](bool isVoid, bool isLate) {
                return sum(entries, [&](const Item& item) {
                    return item.recorded > from && item.recorded <= to && item.effective <= through &&
                           item.isVoid == isVoid && (isVoid || (item.effective <= from) == isLate);
                });
            };
            Sums fresh = between(false, false);
            Sums late = between(false, true);
            Sums voids = between(true, false);
            const std::vector<Change> changes = changesBetween(store, moment, books.moment(later), through);
            QVERIFY(changes.size() >= std::max({fresh.size(), late.size(), voids.size()}));
            for (const Change& change : changes) {
                QCOMPARE(change.before.minor, expected[change.account]);
                QCOMPARE(change.fresh.minor, fresh[change.account]);
                QCOMPARE(change.late.minor, late[change.account]);
                QCOMPARE(change.voids.minor, voids[change.account]);
                QCOMPARE(change.after.minor,
                         change.before.minor + change.fresh.minor + change.late.minor + change.voids.minor);
            }
        }
        QCOMPARE(books.problems(), "");
    }
};

const Registered<HistoryTest> historyTest(__FILE__);

} // namespace hl::test

#include "history_test.moc"
