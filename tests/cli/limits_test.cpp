#include "ledger/writer.h"
#include "senders/sender.h"
#include "support/programs.h"
#include "support/suite.h"
#include "support/test_ledger.h"

#include <QDir>
#include <QDirIterator>
#include <QFileInfo>
#include <QRegularExpression>
#include <QSemaphore>

namespace hl::test {

using namespace std::chrono_literals;

// What a real server does at its limits, and with a stranger's text.
class LimitsTest : public QObject {
    Q_OBJECT

    // The most that the process has held, in MiB. Zero where the system does not say.
    static qint64 peakMemory(const Serve& serve) {
        QFile status(fill("/proc/%1/status", serve.process.processId()));
        return status.open(QFile::ReadOnly)
                   ? QRegularExpression("VmHWM:\\s*(\\d+)").match(status.readAll()).captured(1).toLongLong() >>
                         10
                   : 0;
    }

private slots:
    void stalledSendersOfLargeBodiesCannotUseUpMemory() {
        const TestLedger books;
        const Serve serve(books.path());
        const QByteArray almostWhole =
            "POST /hooks/shop HTTP/1.1\r\nContent-Length: 4194304\r\n\r\n" + QByteArray(4'000'000, ' ');
        std::deque<RawClient> stalled;
        for (qint64 count = 0; count < soakOr(150, 800); ++count) {
            QTcpSocket& socket = stalled.emplace_back(serve.url()).socket;
            socket.write(almostWhole);
            while (socket.bytesToWrite() > 0 && socket.waitForBytesWritten()) {
            }
            if (count % 25 == 0)
                QCOMPARE(post(serve.url(), genericEvent(asText(count))).status, 200);
        }
        VERIFY_HAS(stalled.front().readUntil("\"title\""), "503");
        qInfo("Peak memory: %lld MiB", peakMemory(serve));
        QVERIFY(peakMemory(serve) < 450 || qEnvironmentVariableIsSet("ASAN_OPTIONS"));
    }

    void honestSendersAreServedThroughAFloodOfRejections() {
        const TestLedger books;
        const Serve serve(books.path());
        const qint64 rounds = soakOr(15, 500);
        for (qint64 round = 0; round < rounds; ++round) {
            std::vector requests(100, std::pair(serve.url("nobody"), Request{.body = QByteArray(50'000, 'x')}));
            requests[50] = {serve.url(), {.body = genericEvent(asText(round))}};
            QCOMPARE(postAtOnce(requests)[50].status, 200);
        }
        QCOMPARE(momentAt(books.store(), Latest{}, systemNow()).tally.rejected(), rounds * 99);
        QVERIFY(QFileInfo(books.path()).size() < 45 << 20);
    }

    void aFullQueueIsRefusedAtOnce() {
        const TestLedger books;
        QSemaphore release;
        std::atomic<int> refused = 0;
        Writer writer(books.path());
        writer.submit({[&](Transaction&) { release.acquire(); }, [](const std::exception_ptr&) {}});
        for (int job = 0; job < 5000; ++job)
            writer.submit(
                {[](Transaction&) {}, [&](const std::exception_ptr& error) { refused += error ? 1 : 0; }});
        const int refusedWhileStuck = refused;
        release.release();
        QVERIFY(refusedWhileStuck >= 5000 - 4096 - 512);
    }

    void oddKeysAndAmountsAreExact() {
        TestLedger books;
        const Serve serve(books.path());
        const QByteArrayList keys{json("'a\\u0000b'"),
                                  json("'a\\u0000c'"),
                                  json("'a'"),
                                  "18446744073709551616",
                                  "18446744073709551617",
                                  "-9223372036854775808",
                                  '"' + QByteArray(1 << 20, 'k') + "1\"",
                                  '"' + QByteArray(1 << 20, 'k') + "2\""};
        for (const bool isRepeat : {false, true})
            for (const QByteArray& key : keys)
                QCOMPARE(post(serve.url(), genericEvent("@").replace("\"@\"", key))
                             .headers.count("Idempotent-Replayed"),
                         isRepeat);
        QCOMPARE(books.moment().tally.entries, keys.size());
        for (const char* amount :
             {"9223372036854775807", "-9223372036854775808", "1e400", "1e-400", "1e2147483647"})
            VERIFY_HAS(post(serve.url(), genericEvent(fill("amount %1", amount), amount)).body, "held");
        QCOMPARE(books.problems(), "");
    }

    void anEventWithThousandsOfMovementsIsHeld() {
        TestLedger books;
        QStringList withdrawals;
        for (int number = 0; number < 3000; ++number)
            withdrawals << fill("{'id':'txn_%1','amount':-1,'fee':0,'currency':'usd'}", number);
        VERIFY_HAS(books
                       .deliver(json(fill("{'id':'evt_1','type':'charge.dispute.updated','created':1800000000,'"
                                          "livemode':true,'data':{'object':"
                                          "{'id':'dp_1','balance_transactions':[%1]}}}",
                                          withdrawals.join(u','))),
                                "stripe")
                       .cause,
                   "more than 2,000");
    }

    void noSecretIsKeptOrPrintedAndNoTextDrivesTheTerminal() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("x.ledger");
        const QByteArray secret = "whsec_SFVTSEhVU0hIVVNI";
        qputenv("LIMITS_SECRET", secret);
        QCOMPARE(cli({"init", path}).status, 0);
        QCOMPARE(QFile::permissions(path) &
                     ~(QFile::ReadOwner | QFile::WriteOwner | QFile::ReadUser | QFile::WriteUser),
                 QFile::Permissions());
        QCOMPARE(
            cli({"source", "add", path, "shop", "--kind", "generic", "--secret-env", "LIMITS_SECRET"}).status,
            0);
        QString seen;
        {
            const Subscriber subscriber;
            Serve serve(path, {"--publish-to", subscriber.url().replace("//", "//user:hushhush@") + "/hushhush",
                               "--publish-secret-env", "LIMITS_SECRET"});
            Request request{.headers = {{"Authorization", "Bearer hushhush"}},
                            .body = genericEvent("\\u001b[2J", "1",
                                                 json("'description':'\\u001b]0;x\\u0007\\u009b\\u202e'"))};
            QCOMPARE(post(serve.url(), request.body, request.headers).status, 401);
            senderOf("generic").sign({}, request, secret, systemNow());
            QCOMPARE(post(serve.url().toString() + "?token=hushhush", request.body, request.headers).status,
                     200);
            QTRY_COMPARE(subscriber.received.size(), 1U);
            QCOMPARE(QFile::permissions(path + "-wal"), QFile::permissions(path));
            seen = serve.process.readAllStandardOutput() + serve.process.readAllStandardError();
        }
        for (const QString command :
             {"journal @", "journal @ --json", "deliveries @", "deliveries show @ 1", "deliveries show @ 2",
              "trace @ 1", "outbox @ --json", "source list @", "report @ journal", "backup @ @.copy",
              "export @ --format evidence --out @.pack"}) {
            const Run run = cli(command.split(u' ').replaceInStrings("@", path));
            QVERIFY2(run.status == 0, qPrintable(command + run.error));
            seen += run.out + run.error;
        }
        QVERIFY(!seen.contains(QRegularExpression("[\\x1b\\x07\\x9b\\x{202e}]")));
        for (QDirIterator files(folder.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
            if (QFile file(files.next()); file.open(QFile::ReadOnly))
                seen += QString::fromLatin1(file.readAll());
        VERIFY_HAS(seen, "[masked]");
        for (const char* part : {"hushhush", "SFVTSEhVU0hIVVNI", "HUSHHUSH"})
            QVERIFY2(!seen.contains(part), part);
    }
};

const Registered<LimitsTest> limitsTest(__FILE__);

} // namespace hl::test

#include "limits_test.moc"
