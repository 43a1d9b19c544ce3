#include "ledger/closing.h"
#include "ledger/decisions.h"
#include "ledger/reported.h"
#include "ledger/setup.h"
#include "reports/verify.h"
#include "sim/sample.h"
#include "support/suite.h"
#include "support/test_ledger.h"

#include <QDir>

#include <set>

namespace hl::test {

class StoreTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    QString m_sample = m_folder.filePath("sample.ledger");
    QString m_copy = m_folder.filePath("copy.ledger");

    QString problemsAfter(const QStringList& statements, const QByteArray& head = {}) {
        {
            Database shell(m_copy, "mode=rw", {});
            QStringList triggers;
            QStringList names;
            for (Rows rows = shell.query("SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'");
                 rows.next();) {
                names << "DROP TRIGGER " + rows.text(0);
                triggers << rows.text(1);
            }
            for (const QString& sql :
                 QStringList{"BEGIN"} + names + statements + triggers + QStringList{"COMMIT"})
                shell.run(sql.toStdString());
        }
        Store store(m_copy, Access::Read);
        return verify(store, head).problems.join(u'\n');
    }

    static QByteArray contentsOf(const QString& path) {
        QFile file(path);
        return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
    }

private slots:
    void initTestCase() {
        createSample(m_sample, Zone("Europe/Berlin"), at("2027-01-02T12:00:00Z"));
        Ledger(m_sample).write([](Transaction& transaction) {
            bookFromReport(transaction, {.effectiveAt = transaction.now(),
                                         .postings = typedFlow("A", "B", "1", "EUR").postings(),
                                         .source = "stripe",
                                         .movement = {0, "fee", "txn_1/1"}});
            closePeriod(transaction, {2026, 12, 31}, "tester", {});
            appendMarker(transaction, "export");
        });
    }
    void init() {
        QFile::remove(m_copy);
        Store(m_sample, Access::Read).copyTo(m_copy);
    }

    void theDatabaseRefusesToChangeAnyFact() {
        Ledger(m_copy).write(
            [](Transaction& transaction) { dismissConcern(transaction, 1, {"tester", "Seen", {}}); });
        Store store(m_copy, Access::Write);
        for (const FactTable& table : factTables()) {
            const std::string& name = table.name;
            QVERIFY2(store.integer("SELECT count(*) FROM " + name) > 0, name.c_str());
            VERIFY_HAS(thrown<DatabaseFailure>([&] { store.run("UPDATE " + name + " SET position = 0"); }),
                       "append-only");
            VERIFY_HAS(thrown<DatabaseFailure>([&] { store.run("DELETE FROM " + name); }), "append-only");
            const std::string replace = fill("REPLACE INTO %1 SELECT * FROM %1", name.c_str()).toStdString();
            if (table.ignoresRepeats)
                QCOMPARE(store.run(replace), 0);
            else
                VERIFY_HAS(thrown<DatabaseFailure>([&] { store.run(replace); }), "append-only");
        }
        VERIFY_HAS(thrown<DatabaseFailure>([&] {
                       store.run("REPLACE INTO entry (position, id, recorded_at, effective_at, voids) SELECT "
                                 "0, 9999, 0, 0, max(voids) FROM entry");
                   }),
                   "append-only");
        QCOMPARE(verify(store).problems, {});
    }

    void verifyNamesWhatWasChanged_data() {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("named");
        const auto row = [](const char* sql, const char* named) { QTest::newRow(sql) << sql << named; };
        row("UPDATE posting SET amount = amount * 2 WHERE entry = 7", "(entry 7,");
        row("UPDATE posting SET amount = amount + 1 WHERE entry = 300 AND line = 1",
            "Entry 300 does not balance");
        row("UPDATE entry SET effective_at = effective_at + 1 WHERE id = 7", "(entry 7,");
        row("UPDATE entry SET reason = '' WHERE id = 7", "(entry 7,");
        row("UPDATE chain SET recorded_at = recorded_at + 1 WHERE position = 2", "Record 2 (entry 1,");
        row("UPDATE account SET name = 'Assets:mine' WHERE id = 1", "(entry 1,");
        row("UPDATE delivery SET request = x'00' WHERE id = 3", "delivery 3)");
        row("UPDATE event SET key = 'other' WHERE delivery = 1", "delivery 1)");
        row("DELETE FROM event WHERE delivery = 1", "delivery 1)");
        row("DELETE FROM entry WHERE id = 7", "(entry 7,");
        row("DELETE FROM chain WHERE position = 9", "Record 9 was removed");
        row("INSERT INTO mailbox VALUES (999999, 'msg_x', 1)", "past the end");
        row("UPDATE summary SET totals = x'010101' WHERE lines IS NULL", "stored totals for entries 1 to 256");
        row("INSERT INTO subject VALUES (7, 2)", "index of movements");
        row("INSERT INTO queue VALUES (5, 0)", "queue");
        row("DROP INDEX entry_unique_voids", "entry_unique_voids");
    }
    void verifyNamesWhatWasChanged() {
        QFETCH(const QString, sql);
        QFETCH(const QString, named);
        VERIFY_HAS(problemsAfter({sql}), named);
    }

    void aCutTailShowsOnlyAgainstAKnownHead() {
        Store original(m_sample, Access::Read);
        QStringList cut{"DELETE FROM summary", "DELETE FROM subject WHERE position > 2", "DELETE FROM queue"};
        for (const FactTable& table : factTables())
            cut << fill("DELETE FROM %1 WHERE position > 2", table.name.c_str());
        QCOMPARE(problemsAfter(cut, recordAt(original, 2).hash), "");
        VERIFY_HAS(problemsAfter({}, lastRecord(original).hash), "is not in the chain");
    }

    void otherFilesAreRefusedAndLeftAlone() {
        const QString path = m_folder.filePath("other");
        QByteArray newer = contentsOf(m_copy);
        newer[63] = 2;
        const std::vector<std::pair<QByteArray, QString>> cases{
            {"", "not a Hookledger ledger"},
            {"2027-01-02 Shop\n  Assets  10 USD\n  Income\n", "not a Hookledger ledger"},
            {contentsOf(m_copy).left(20'000), "damaged or cut short"},
            {newer, "newer Hookledger"}};
        for (const auto& [bytes, cause] : cases) {
            QFile file(path);
            QVERIFY(file.open(QFile::WriteOnly) && file.write(bytes) == bytes.size());
            file.close();
            VERIFY_HAS(thrown<BadInput>([&] { const Store store(path, Access::Write); }), cause);
            QVERIFY(contentsOf(path) == bytes);
        }
    }

    void readingOnlyTouchesNothingAndMissesNothing() {
        TestLedger books;
        books.deliver(genericEvent("a"));
        // As a crash leaves it, and as someone then copies it: the entry is only in the log.
        const QTemporaryDir folder;
        const QString path = folder.filePath("x.ledger");
        QVERIFY(QFile::copy(books.path(), path) && QFile::copy(books.path() + "-wal", path + "-wal"));
        for (const int entries : {1, 0}) {
            const QStringList before = QDir(folder.path()).entryList();
            const QByteArray bytes = contentsOf(path);
            {
                Store store(path, Access::ReadOnly);
                QCOMPARE(lastRecord(store).tally.entries, entries);
            }
            QCOMPARE(QDir(folder.path()).entryList(), before);
            QVERIFY(contentsOf(path) == bytes);
            QFile::remove(path + "-wal");
        }
        QVERIFY(QFile::setPermissions(path, QFile::ReadOwner));
        VERIFY_HAS(thrown<Refusal>([&] { const Store store(path, Access::Write); }), "read-only");
    }

    void aMovementIsFoundWhoeverIndexedItAndWhenever() {
        TestLedger books;
        std::array<Ledger, 2> writers{Ledger(books.path()), Ledger(books.path())};
        const Source shop = sourceNamed(books.store(), "shop");
        Chance chance(5);
        std::set<qint64> movements;
        for (int event = 0; event < 300; ++event) {
            const qint64 movement = chance.between(1, 80);
            const QByteArray body =
                genericEvent(asText(event), "1.00", json(fill("'movement_id':%1", movement)));
            const bool fails = chance.percent(10);
            thrown<Refusal>([&] {
                writers.at(size_t(chance.between(0, 1))).write([&](Transaction& transaction) {
                    transaction.cache().subjects.mostWaiting = 7;
                    receive(transaction, Arrival::of(shop, {.body = body}, books.clock));
                    if (fails)
                        throw Refusal("Rolled back");
                    movements.insert(movement);
                });
            });
        }
        QCOMPARE(books.moment().tally.entries, std::ssize(movements));
        QVERIFY(books.store().integer("SELECT count(*) FROM subject") > 60);
        QCOMPARE(books.problems(), "");
    }

    void requestsComeBackWholeWhileTwoWritersTuneTheirDictionary() {
        TestLedger books;
        std::array writers{Ledger(books.path()), Ledger(books.path())};
        const Source shop = sourceNamed(books.store(), "shop");
        Chance chance(2);
        QByteArrayList sent;
        for (int event = 0; event < 120; ++event) {
            sent << genericEvent(asText(event), "1.00", json(fill("'x':'%1'", chance.letters(100))));
            writers.at(size_t(event % 2)).write([&](Transaction& transaction) {
                return receive(transaction, Arrival::of(shop, {.body = sent.back()}, books.clock));
            });
        }
        for (DeliveryId id = 0; const QByteArray& body : sent)
            QCOMPARE(readRequest(books.store(), ++id).body, body);
        const auto sizes = books.store().integers(
            "SELECT avg(length(request)) FROM delivery WHERE id > 1 GROUP BY dictionary ORDER BY dictionary");
        QCOMPARE(sizes.size(), 2U);
        QVERIFY(sizes[1] < sizes[0]);
        QCOMPARE(books.problems(), "");
    }

    void theLogDoesNotGrowWithoutLimit() {
        TestLedger books;
        Chance chance(1);
        const QString padding = asText(chance.letters(2 << 20));
        for (int event = 0; event < 60; ++event)
            books.deliver(genericEvent(asText(event), "1", fill(R"("x":"%1")", padding)));
        QVERIFY(QFileInfo(books.path()).size() > 50 << 20);
        QVERIFY(QFileInfo(books.path() + "-wal").size() < 50 << 20);
    }
};

const Registered<StoreTest> storeTest(__FILE__);

} // namespace hl::test

#include "store_test.moc"
