#include "store/saving.h"
#include "support/endpoint.h"
#include "support/programs.h"
#include "support/suite.h"
#include "support/test_ledger.h"

#include <QJsonArray>
#include <QRegularExpression>
#include <QSslConfiguration>
#include <QSslKey>
#include <QSslServer>
#include <QSslSocket>

namespace hl::test {

using namespace std::chrono_literals;
using Mistake = Endpoint::Mistake;

class ProbeTest : public QObject {
    Q_OBJECT

    static constexpr const char* secret = "0123456789abcdef0123456789abcdef"; // Both hex and base64.

    static Run probe(const QString& url, const QStringList& options = {}) {
        return cli(QStringList{"probe", url, "--json", "--settle", "1"} + options);
    }
    static QString named(const Run& run, const char* result) {
        QStringList names;
        for (const QJsonValueRef check : run.json()["checks"].toArray())
            if (check.toObject()["result"] == result)
                names << check.toObject()["name"].toString();
        return run.status == 2 ? run.error : names.join(u' ');
    }

private slots:
    void initTestCase() { qputenv("PROBE_SECRET", secret); }

    void eachMistakeIsCaughtByItsCheck_data() {
        QTest::addColumn<int>("mistake");
        QTest::addColumn<bool>("isSigned");
        const auto row = [](Mistake mistake, const char* failures, bool isSigned = false) {
            QTest::newRow(failures) << int(mistake) << isSigned;
        };
        row(Mistake::NoKey,
            "repeat concurrent-duplicates fresh-timestamp hang-up-then-retry same-key-other-amount");
        row(Mistake::FindCreditSave, "concurrent-duplicates");
        row(Mistake::HashOfBody, "fresh-timestamp same-key-other-amount");
        row(Mistake::StopsOnHangUp, "hang-up-then-retry");
        row(Mistake::ErrorOnRepeat, "repeat-is-success");
        row(Mistake::AmountInKey, "same-key-other-amount");
        row(Mistake::AcceptsNoKey, "missing-key");
        row(Mistake::IgnoresSignature, "bad-signature stale-signature", true);
        row(Mistake::IgnoresTime, "stale-signature", true);
        row(Mistake::DropsEarlyRefund, "out-of-order");
        row(Mistake::Redirects, "first-delivery");
    }
    void eachMistakeIsCaughtByItsCheck() {
        QFETCH(int, mistake);
        QFETCH(bool, isSigned);
        const Endpoint endpoint(Mistake(mistake), "generic", isSigned ? secret : "");
        const Run run =
            probe(endpoint.url(), QStringList{"--effects-url", endpoint.url("/balance/{id}")} +
                                      (isSigned ? QStringList{"--secret-env", "PROBE_SECRET"} : QStringList()));
        QCOMPARE(named(run, "fail"), QTest::currentDataTag());
        QCOMPARE(run.status, 1);
        QVERIFY(endpoint.requests <= (Mistake(mistake) == Mistake::Redirects ? 1 : 80));
    }

    void aCorrectHandlerPassesForEveryKind() {
        for (const auto& [kind, notChecked] : {std::pair("generic", "missing-key"),
                                               {"stripe", ""},
                                               {"paddle", ""},
                                               {"square", "stale-signature"},
                                               {"adyen", "missing-key stale-signature"},
                                               {"razorpay", "fresh-timestamp stale-signature"},
                                               {"shopify", "fresh-timestamp stale-signature"}}) {
            const Endpoint endpoint(Mistake::None, kind, secret);
            const Run run = probe(endpoint.url(), {"--kind", kind, "--secret-env", "PROBE_SECRET",
                                                   "--effects-url", endpoint.url("/balance")});
            QCOMPARE(kind + named(run, "fail"), kind);
            QCOMPARE(named(run, "not-checked"), notChecked);
            QCOMPARE(run.status, 0);
        }
    }

    void aHandlerInTheBackgroundIsWaitedFor() {
        for (const auto& [mistake, failures] : {std::pair(Mistake::None, ""), {Mistake::NoKey, "repeat"}}) {
            Endpoint endpoint(mistake);
            endpoint.backgroundDelay = 250ms;
            QCOMPARE(
                named(probe(endpoint.url(), {"--effects-url", endpoint.url("/balance"), "--check", "repeat"}),
                      "fail"),
                failures);
        }
    }

    void ourOwnServePassesWithACommandForItsEffects() {
        const TestLedger books;
        const Serve serve(books.path());
        const QString count =
            fill("'%1/hookledger-cli' journal '%2' --json --search $HOOKLEDGER_ID | grep -c entry",
                 QCoreApplication::applicationDirPath(), books.path());
        const Run run = probe(serve.url().toString(), {"--effects-command", count});
        QCOMPARE(named(run, "fail"), "");
        QCOMPARE(named(run, "not-checked"), "bad-signature stale-signature");
    }

    void withoutEffectsNothingAboutThemPasses() {
        const Endpoint endpoint(Mistake::NoKey);
        QCOMPARE(named(probe(endpoint.url()), "pass"), "first-delivery repeat-is-success missing-key");
        VERIFY_HAS(named(probe(endpoint.url(), {"--effects-command", "true"}), "pass"), "gave nothing");
    }

    void anOwnBodyIsSentWithOnlyItsKeyChanged() {
        const QTemporaryDir folder;
        const QByteArray body = json("{ 'n': 1.50,\n  'meta': {'id': 77, 'to': 'u1'} }");
        saveFile(folder.filePath("event.json"), body);
        const Subscriber endpoint;
        const Run run = cli({"probe", endpoint.url(), "--body", folder.filePath("event.json"), "--key-pointer",
                             "/meta/id", "--junit", folder.filePath("out.xml")});
        QCOMPARE(asText(endpoint.received.front().body).replace(QRegularExpression("\\d{15}"), "77"), body);
        QCOMPARE(endpoint.received.back().body, json("{ 'n': 1.50,\n  'meta': { 'to': 'u1'} }"));
        for (const char* part : {"FAIL         missing-key", "Sent: ", "Happened: ", "Likely mistake: ",
                                 "Naming the key", "--key-pointer '/meta/id' --check missing-key"})
            VERIFY_HAS(run.out, part);
        QFile junit(folder.filePath("out.xml"));
        QVERIFY(junit.open(QFile::ReadOnly));
        VERIFY_HAS(junit.readAll(), json("tests='11' errors='0' failures='1' skipped='8'"));
    }

    void anEndpointThatIsDownOrNotOursIsNotProbed() {
        const QString closed = Subscriber().url();
        VERIFY_HAS(named(probe(closed), "fail"), "cannot be reached");
        // Not a loopback address, though it could reach only our own listener.
        const Endpoint endpoint(Mistake::None);
        VERIFY_HAS(named(probe(endpoint.url().replace("127.0.0.1", "0.0.0.0")), "fail"), "--allow-remote");
        QCOMPARE(endpoint.requests, 0);
    }

    void certificatesAreChecked() {
        const QTemporaryDir folder;
        const QString pem = folder.filePath("own.pem");
        QProcess openssl;
        openssl.start("openssl", {"req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost",
                                  "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "-", "-out", pem});
        QVERIFY(openssl.waitForFinished());
        QSslConfiguration configuration = QSslConfiguration::defaultConfiguration();
        configuration.setLocalCertificate(QSslCertificate::fromPath(pem).at(0));
        configuration.setPrivateKey({openssl.readAllStandardOutput(), QSsl::Rsa});
        configuration.setPeerVerifyMode(QSslSocket::VerifyNone);
        QSslServer server;
        server.setSslConfiguration(configuration);
        QVERIFY(server.listen(QHostAddress::LocalHost));
        connect(&server, &QTcpServer::pendingConnectionAvailable, &server, [&] {
            QTcpSocket* socket = server.nextPendingConnection();
            connect(socket, &QTcpSocket::readyRead, socket,
                    [socket] { socket->write("HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n"); });
        });
        const QString url = fill("https://127.0.0.1:%1/", server.serverPort());
        VERIFY_HAS(named(probe(url, {"--check", "first-delivery"}), "pass"), "certificate");
        QCOMPARE(named(probe(url, {"--check", "first-delivery", "--ca-file", pem}), "pass"), "first-delivery");
    }

    void deliveriesAreForwardedByteForByteAndNeverTwice() {
        const TestLedger books;
        Subscriber own;
        own.answer = [](const Request&) { return http::Response{.status = 500, .body = "Oops"}; };
        Serve serve(books.path(),
                    {"--forward", "shop=" + own.url(), "--forward-copies", "2", "--forward-delay", "50"});
        const QByteArray body = " " + genericEvent("1") + "\r\n";
        QCOMPARE(post(serve.url(), genericEvent("2"), {{"Origin", "http://127.0.0.1"}}).status, 403);
        QCOMPARE(post(serve.url(), body, {{"X-Own", "kept"}}).status, 200);
        QTRY_COMPARE(own.received.size(), 2U);
        QCOMPARE(own.received[1].body, body);
        QCOMPARE(own.received[1].headers.value("X-Own"), "kept");
        QString printed;
        TRY_HAS(printed.append(serve.process.readAllStandardOutput()), "copy 2: 500 Oops");

        QCOMPARE(post(serve.url(), body, own.received[0].headers).status, 200);
        QCOMPARE(post(serve.url(), genericEvent("3")).status, 200);
        QTRY_COMPARE(own.received.size(), 4U);
        QCOMPARE(own.received[2].body, genericEvent("3"));
    }
};

const Registered<ProbeTest> probeTest(__FILE__);

} // namespace hl::test

#include "probe_test.moc"
