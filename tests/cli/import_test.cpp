#include "support/programs.h"
#include "support/suite.h"
#include "support/test_ledger.h"

#include <QJsonDocument>

#include <set>

namespace hl::test {

class ImportTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    QString m_ledger;

    QStringList command(const QByteArray& content, const QStringList& options = {}) {
        QFile file(m_folder->filePath("input"));
        if (!file.open(QFile::WriteOnly) || file.write(content) != content.size())
            throw Failure(file.errorString());
        return QStringList{"import", m_ledger, file.fileName(), "--source", "shop", "--json"} + options;
    }
    Run import(const QByteArray& content, const QStringList& options = {}) {
        return cli(command(content, options));
    }
    static QByteArray logged(const char* time, const QByteArray& body) {
        return json(fill("{'received_at':'%1','headers':{},'body':", time)) + body + "}\n";
    }
    static QByteArray cell(QByteArray text) { return '"' + text.replace('"', "\"\"") + '"'; }
    QString balancesAt(const char* time) { return cli({"balance", m_ledger, "--known-at", time}).out; }
    qsizetype entries() { return cli({"journal", m_ledger, "--json"}).lines().size(); }

private slots:
    void init() {
        m_ledger = m_folder.emplace().filePath("books.ledger");
        QCOMPARE(cli({"init", m_ledger, "--zone", "UTC"}).status, 0);
        QCOMPARE(cli({"source", "add", m_ledger, "shop", "--kind", "generic", "--unsigned"}).status, 0);
    }

    void everyFormGivesTheSameBooks_data() {
        QTest::addColumn<QByteArray>("content");
        const QByteArray first = genericEvent("1", "1.00");
        const QByteArray second = genericEvent("2", "2.50");
        QTest::newRow("lines") << "\xEF\xBB\xBF" + first + "\r\n\r\n" + second;
        QTest::newRow("array") << "[\n" + first + ",\n" + second + "\n]";
        QTest::newRow("list reply") << json("{'object':'list','data':[") + second + ',' + first +
                                           json("],'has_more':false}");
        QTest::newRow("logged") << logged("2026-12-01T10:00:00Z", first) +
                                       logged("2026-12-01T11:00:00Z", second);
        QTest::newRow("bytea") << "body\n\\x" + first.toHex() + "\n\\x" + second.toHex();
        QTest::newRow("csv") << "Webhook log\n\nID;Received At;Body\n1;2026-12-01 10:00:00+00;" + cell(first) +
                                    "\n;;\n2;2026-12-01 11:00:00+00;" + cell(second);
    }
    void everyFormGivesTheSameBooks() {
        QFETCH(QByteArray, content);
        const Run run = import(content, {"--as-now"});
        QVERIFY2(run.status == 0, qPrintable(run.error));
        QCOMPARE(run.json()["posted"].toInt(), 2);
        QCOMPARE(import(content, {"--as-now"}).json()["duplicate"].toInt(), 2);
        VERIFY_HAS(cli({"balance", m_ledger}).out, "3.50");
        QCOMPARE(cli({"deliveries", m_ledger, "--json"}).lines().size(), 2);
        QCOMPARE(cli({"outbox", m_ledger, "--json"}).lines().size(), 0);
    }

    void asReceivedRebuildsWhatWasKnownWhen() {
        const QByteArray log = logged("2026-12-01T14:05:00Z", genericEvent("2", "7.00")) +
                               logged("2026-12-01T14:00:00Z", genericEvent("1", "5.00")) +
                               logged("2026-12-01T14:01:00Z", genericEvent("1", "5.00"));
        VERIFY_HAS(import(log).error, "--as-received");
        QCOMPARE(import(log, {"--as-received"}).json()["duplicate"].toInt(), 1);
        VERIFY_HAS(balancesAt("2026-12-01T14:02:00Z"), "5.00");
        VERIFY_HAS(balancesAt("2026-12-01T14:02:00Z"), "econstructed");
        VERIFY_HAS(balancesAt("2026-12-01T14:05:00Z"), "12.00");

        QCOMPARE(import(log + logged("2026-12-02T09:00:00Z", genericEvent("3")), {"--as-received"})
                     .json()["posted"]
                     .toInt(),
                 1);
        VERIFY_HAS(import(logged("2026-12-01T15:00:00Z", genericEvent("4")), {"--as-received"}).error,
                   "before the last one imported");
        QCOMPARE(import(genericEvent("5"), {"--publish"}).status, 0);
        VERIFY_HAS(import(logged("2026-12-03T09:00:00Z", genericEvent("6")), {"--as-received"}).error,
                   "records of its own");
        QCOMPARE(entries(), 4);
        QCOMPARE(cli({"outbox", m_ledger, "--json"}).lines().size(), 1);
        QCOMPARE(cli({"verify", m_ledger}).status, 0);
    }

    void whatIsUnclearIsAskedFor() {
        const QByteArray log = "outcome_at,payload\n03/04/2026 10:00," + cell(genericEvent("1", "5.00"));
        QStringList options{"--as-received"};
        for (const auto& [asked, answer] : {std::pair("at, payload", "--column body=payload"),
                                            {"received_at=NAME", "--column received_at=outcome_at"},
                                            {"--input-zone", "--input-zone Europe/Berlin"},
                                            {"--date-order", "--date-order dmy"}}) {
            const Run run = import(log, options);
            QCOMPARE(run.status, 2);
            VERIFY_HAS(run.error, asked);
            options += QString(answer).split(u' ');
        }
        QCOMPARE(import(log, options).status, 0);
        VERIFY_HAS(cli({"journal", m_ledger, "--json"}).out, "2026-04-03T08:00:00");
    }

    void aBadLineCostsOnlyItself() {
        const Run run =
            import(genericEvent("1") + json("\n{'id':'cut\n{'type':'payment'}\n") + genericEvent("2"));
        QCOMPARE(run.status, 1);
        VERIFY_HAS(run.error, "Line 2:");
        VERIFY_HAS(run.error, "Line 3:");
        VERIFY_HAS(import("body\n" + cell(genericEvent("3")).left(12) + '\n' + cell(genericEvent("4"))).error,
                   "2 lines");
        VERIFY_HAS(import(logged("202612141402", genericEvent("5")), {"--as-now"}).error, "not a date");
        VERIFY_HAS(import(logged("2026-12-01T14:00:00Z", genericEvent("1")), {"--as-received"}).error,
                   "records of its own");
        QCOMPARE(entries(), 2);
    }

    void liveSendersGetTheirTurnDuringAnImport() {
        QByteArray content;
        for (int number = 0; number < 80'000; ++number)
            content += genericEvent(QString::number(number), "1.00") + '\n';
        const Serve live(m_ledger);
        QProcess importing;
        importing.start(live.process.program(), command(content));
        std::set<qint64> importedByThen;
        for (qint64 sent = 1; importing.state() != QProcess::NotRunning; ++sent) {
            const http::Response reply = post(live.url(), genericEvent(fill("live%1", sent)));
            QCOMPARE(reply.status, 200);
            importedByThen.insert(QJsonDocument::fromJson(reply.body)["entries"][0].toInteger() - sent);
        }
        QCOMPARE(importing.exitCode(), 0);
        QVERIFY(std::ranges::any_of(importedByThen, [](qint64 count) { return count > 0 && count < 80'000; }));
    }

    void aKillAndALiveCopyAddNoEntry() {
        constexpr int count = 20'000;
        QByteArray content;
        for (int number = 0; number < count; ++number)
            content += genericEvent(QString::number(number), "1.00") + '\n';
        const Serve live(m_ledger);
        QCOMPARE(post(live.url(), genericEvent("19999", "1.00")).status, 200);

        QProcess first;
        first.start(live.process.program(), command(content));
        QTRY_VERIFY_WITH_TIMEOUT(cli({"balance", m_ledger, "--json"}).json()["last_entry"].toInt() > 1, 30'000);
        first.kill();
        first.waitForFinished();
        const QJsonObject rest = import(content).json();
        QVERIFY(rest["skipped"].toInt() > 0);
        QCOMPARE(rest["posted"].toInt() + rest["duplicate"].toInt(), count);
        VERIFY_HAS(cli({"balance", m_ledger}).out, "20,000.00");
        QCOMPARE(cli({"verify", m_ledger}).status, 0);
    }
};

const Registered<ImportTest> importTest(__FILE__);

} // namespace hl::test

#include "import_test.moc"
