#include "intake/service.h"
#include "ledger/manual.h"
#include "reports/verify.h"
#include "sim/chance.h"
#include "store/saving.h"
#include "support/faulty_disk.h"
#include "support/programs.h"
#include "support/suite.h"
#include "support/test_ledger.h"

#include <QFileInfo>
#include <sqlite3.h>

namespace hl::test {

using namespace std::chrono_literals;
using Operation = FaultyDisk::Operation;

// Power cuts, a full disk, I/O errors, and readers that never finish.
class DiskTest : public QObject {
    Q_OBJECT

    struct Cut {
        FaultyDisk::Files files;
        qint64 acknowledged = 0;
    };

    // Cuts the power before every sync and after every reply, three ways each, and returns what went wrong.
    static QStringList afterEveryPowerCut(const char* synchronous, qint64 events) {
        std::vector<Cut> cuts;
        QString path;
        {
            FaultyDisk disk;
            TestLedger books;
            path = books.store().path();
            books.store().run(std::string("PRAGMA synchronous = ") + synchronous);
            books.store().logLimits = {.checkpointAt = 300 << 10, .lookEvery = {}};
            Chance chance(1);
            qint64 acknowledged = 0;
            const auto cut = [&] {
                for (const int surviving : {0, 50, 97})
                    cuts.push_back(
                        {disk.afterPowerCut([&] { return chance.percent(surviving); }), acknowledged});
            };
            disk.before = [&](Operation operation) {
                if (operation == Operation::Sync)
                    cut();
                return SQLITE_OK;
            };
            while (acknowledged < events) {
                books.deliver(genericEvent(asText(acknowledged + 1)));
                ++acknowledged;
                cut();
            }
            books.ledger.reset();
            disk.before = {};
        }
        QStringList problems;
        for (const auto& [files, acknowledged] : cuts)
            if (const QString problem = problemAfterRestart(files, path, acknowledged); !problem.isEmpty())
                problems << fill("After %1 replies: %2", acknowledged, problem);
        qInfo("%zu power cuts with synchronous=%s; %lld lost or damaged something", cuts.size(), synchronous,
              qlonglong(problems.size()));
        return problems;
    }

    static QString problemAfterRestart(const FaultyDisk::Files& files, const QString& oldPath,
                                       qint64 acknowledged) {
        const QTemporaryDir folder;
        for (const auto& [name, bytes] : files)
            if (QFile file(folder.filePath("x" + name.mid(oldPath.size())));
                name.startsWith(oldPath) && file.open(QFile::WriteOnly))
                file.write(bytes);
        try {
            Store store(folder.filePath("x"), Access::Read);
            const Tally tally = lastRecord(store).tally;
            if (tally.entries < acknowledged || tally.messages != tally.entries ||
                (acknowledged > 0 && holderOfKey(store, "shop", QByteArray::number(acknowledged)) == 0))
                return fill("%1 entries and %2 messages", tally.entries, tally.messages);
            return verify(store).problems.join(u' ');
        } catch (const Error& error) {
            return error.message();
        }
    }

private slots:
    void aPowerCutLosesNothingAcknowledged() {
        QCOMPARE(afterEveryPowerCut("FULL", soakOr(20, 150)).value(0), "");
    }

    void thatTestFailsWithoutSyncing() { QVERIFY(!afterEveryPowerCut("OFF", 10).isEmpty()); }

    void ledgersAreOpenedWithFullSyncing() { QCOMPARE(TestLedger().store().integer("PRAGMA synchronous"), 2); }

    void aFailingDiskGives503AndRecoversByItself_data() {
        QTest::addColumn<int>("failing");
        QTest::addColumn<int>("code");
        QTest::newRow("full") << int(Operation::Write) << SQLITE_FULL;
        QTest::newRow("write error") << int(Operation::Write) << SQLITE_IOERR_WRITE;
        QTest::newRow("sync error") << int(Operation::Sync) << SQLITE_IOERR_FSYNC;
        QTest::newRow("read error") << int(Operation::Read) << SQLITE_IOERR_READ;
    }
    // The disk fails from the first operation of a delivery on, then from the second, and so on.
    void aFailingDiskGives503AndRecoversByItself() {
        QFETCH(int, failing);
        QFETCH(int, code);
        FaultyDisk disk;
        std::atomic<int> allowed = std::numeric_limits<int>::max();
        disk.before = [&](Operation operation) {
            return operation == Operation(failing) && --allowed < 0 ? code : SQLITE_OK;
        };
        TestLedger books(systemNow() - 1h);
        Service service(books.path(), secretsFor("none"));
        const QUrl url = service.listen({.port = 0}).url() + "/hooks/shop";
        qint64 events = 0;
        for (int status = 503; status == 503;) {
            books.deliver(
                genericEvent(fill("another writer %1", events))); // So that the service must read again.
            const QByteArray event = genericEvent(asText(events));
            allowed = int(events++);
            const http::Response reply = post(url, event);
            allowed = std::numeric_limits<int>::max();
            status = reply.status;
            QVERIFY2(status == 200 || (status == 503 && reply.headers.count("Retry-After") == 1), reply.body);
            QCOMPARE(post(url, event).body, fill(json("{'outcome':'posted','entries':[%1]}"), 2 * events));
            QCOMPARE(service.trouble(), "");
        }
        QVERIFY(events > 1);
        QCOMPARE(books.moment().tally.messages, 2 * events);
        QCOMPARE(books.problems(), "");
    }

    void aReaderThatNeverFinishesStopsWritesBeforeItFillsTheDisk() {
        TestLedger books;
        books.store().logLimits = {100 << 10, 1 << 20, {}};
        Store reader(books.path(), Access::Read);
        std::optional<Snapshot> reading(reader);
        lastRecord(reader);
        const auto deliverMany = [&] {
            for (int event = 0; event < 100; ++event)
                books.deliver(genericEvent(asText(event)));
        };
        VERIFY_HAS(thrown<Failure>(deliverMany), "has been reading");
        QVERIFY(QFileInfo(books.path() + "-wal").size() < 1200 << 10);
        reading.reset();
        deliverMany();
        QCOMPARE(books.moment().tally.entries, 100);
    }
};

const Registered<DiskTest> diskTest(__FILE__);

} // namespace hl::test

#include "disk_test.moc"
