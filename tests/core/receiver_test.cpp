#include "intake/service.h"
#include "ledger/setup.h"
#include "support/programs.h"
#include "support/suite.h"
#include "support/test_ledger.h"

namespace hl::test {

using namespace std::chrono_literals;

class ReceiverTest : public QObject {
    Q_OBJECT

    std::unique_ptr<TestLedger> m_books;
    std::unique_ptr<Service> m_service;
    QUrl m_url;

    static QByteArray wire(const QByteArray& body, const QByteArray& headers = "Host: localhost",
                           const QByteArray& line = "POST /hooks/shop") {
        return line + " HTTP/1.1\r\n" + headers + "\r\ncOnTeNt-LeNgTh: " + QByteArray::number(body.size()) +
               "\r\n\r\n" + body;
    }

private slots:
    void init() {
        m_books = std::make_unique<TestLedger>(systemNow());
        m_service = std::make_unique<Service>(m_books->path(), secretsFor("none"));
        m_url = m_service->listen({.port = 0}).url() + "/hooks/shop";
    }
    void cleanup() { m_service.reset(); }

    void oneConnectionCarriesRequestsInOrder() {
        RawClient client(m_url);
        client.write(wire(genericEvent("a")) +
                     wire(genericEvent("b"), "HOST: [::1]:80", "PUT /hooks/shop/?x=1"));
        const QString replies = client.readUntil("[2]}");
        QVERIFY2(replies.indexOf("[1]}") > 0 && replies.indexOf("[1]}") < replies.indexOf("[2]}"),
                 qPrintable(replies));
        client.write(wire(genericEvent("a")));
        VERIFY_HAS(client.readUntil("[1]}"), "Idempotent-Replayed: true");
    }

    void aChunkedBodyMayComeAByteAtATimeAfterContinue() {
        RawClient client(m_url);
        client.write("POST /hooks/shop HTTP/1.1\r\nHost: 127.0.0.1\r\nExpect: "
                     "100-Continue\r\nTransfer-Encoding: chunked\r\n\r\n");
        QCOMPARE(client.readUntil("\r\n\r\n"), "HTTP/1.1 100 Continue\r\n\r\n");
        const QByteArray body = genericEvent("a");
        for (const char byte :
             QByteArray("5\r\n" + body.left(5) + "\r\n" + QByteArray::number(body.size() - 5, 16) + "\r\n" +
                        body.mid(5) + "\r\n0\r\n\r\n")) {
            client.write({&byte, 1});
            QTest::qWait(1);
        }
        VERIFY_HAS(client.readUntil("]}"), "posted");
        QCOMPARE(readRequest(m_books->store(), 1).body, body);
    }

    void aSenderThatHangsUpIsBookedOnlyIfItsRequestWasWhole() {
        RawClient(m_url).write(wire(genericEvent("half")).chopped(3));
        RawClient(m_url).write(wire(genericEvent("whole")));
        QTRY_COMPARE(m_books->moment().tally.entries, 1);
        QCOMPARE(post(m_url, genericEvent("whole")).headers.value("Idempotent-Replayed"), "true");
        QCOMPARE(post(m_url, genericEvent("half")).body, R"({"outcome":"posted","entries":[2]})");
    }

    void refusalsNameTheirCauseAndUseUpNoKey_data() {
        QTest::addColumn<QByteArray>("request");
        QTest::addColumn<QString>("status");
        QTest::addColumn<QString>("cause");
        const QByteArray event = genericEvent("a");
        QTest::newRow("no key") << wire(R"({"id":"a","data":{}})") << "400" << "no key";
        QTest::newRow("not JSON") << wire("a=b") << "400" << "JSON";
        QTest::newRow("not HTTP") << QByteArray("hello\r\n\r\n") << "400" << "HTTP";
        QTest::newRow("compressed") << wire(event, "Content-Encoding: gzip") << "400" << "gzip";
        QTest::newRow("a web page") << wire(event, "Origin: null") << "403" << "web page";
        QTest::newRow("a proxy") << wire(event, "X-Forwarded-For: 127.0.0.1") << "403" << "proxy";
        QTest::newRow("a tunnel") << wire(event, "CF-Connecting-IP: 127.0.0.1") << "403" << "tunnel";
        QTest::newRow("a rebound name") << wire(event, "Host: localhost.example.com") << "403" << "Host";
        QTest::newRow("unknown source")
            << wire(event, "Host: localhost", "POST /hooks/nobody") << "404" << "nobody";
        QTest::newRow("a GET") << wire({}, "Host: localhost", "GET /hooks/shop") << "405" << "POST";
        QTest::newRow("a large body") << wire(QByteArray(Request::maxBodySize + 1, ' ')) << "413" << "4 MiB";
        QTest::newRow("a large chunk")
            << QByteArray("POST /hooks/shop HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n500000\r\n") << "413"
            << "4 MiB";
        QTest::newRow("large headers") << wire(event, "X: " + QByteArray(40'000, 'x')) << "431" << "32 KiB";
    }
    void refusalsNameTheirCauseAndUseUpNoKey() {
        QFETCH(const QByteArray, request);
        QFETCH(const QString, status);
        QFETCH(const QString, cause);
        RawClient client(m_url);
        client.write(request);
        const QString reply = client.readUntil("\"title\"");
        VERIFY_HAS(reply, "HTTP/1.1 " + status);
        VERIFY_HAS(reply, "application/problem+json");
        VERIFY_HAS(reply.section("\r\n\r\n", 1), cause);
        QCOMPARE(post(m_url, genericEvent("a")).body, R"({"outcome":"posted","entries":[1]})");
        QCOMPARE(m_books->moment().tally.rejected(), 1);
    }

    void aBodyOfExactlyTheLimitIsTaken() {
        const QByteArray body = genericEvent("a").leftJustified(Request::maxBodySize, ' ');
        QCOMPARE(post(m_url, body).status, 200);
        QVERIFY(readRequest(m_books->store(), 1).body == body);
    }

    void anUnsignedSourceRefusesOtherMachines() {
        const Gate gate({{"shop", "generic", false, {}}}, {});
        VERIFY_HAS(thrown<Rejection>([&] {
                       (void)gate.admit({.target = "/hooks/shop", .body = genericEvent("a")}, false, {});
                   }),
                   "another machine");
    }

    void aSourceWithoutItsSecretAsksTheSenderToRetry() {
        m_books->write(
            [](Transaction& transaction) { addSource(transaction, {"signed", "stripe", true, {"NOT_SET"}}); });
        const http::Response reply = post(m_url.resolved(QUrl("signed")), "{}");
        QCOMPARE(reply.status, 503);
        QVERIFY(reply.headers.value("Retry-After").toInt() > 0);
        VERIFY_HAS(reply.body, "NOT_SET");
    }

    void credentialsAreMaskedBeforeTheyAreStored() {
        post(m_url.toString() + "?page=2&access_token=hush", genericEvent("a"),
             {{"authorization", "Bearer hush"}, {"Cookie", "hush"}, {"X-Order", "7"}});
        const Request stored = readRequest(m_books->store(), 1);
        QCOMPARE(stored.target, "/hooks/shop?page=2&access_token=[masked]");
        QCOMPARE(stored.headers.value("Authorization"), "[masked]");
        QCOMPARE(stored.headers.value("Cookie"), "[masked]");
        QCOMPARE(stored.headers.value("X-Order"), "7");
    }

    void slowAndSurplusConnectionsAreLetGo() {
        http::Server server(
            [&](const http::Server::Call& call) {
                server.respond(call.ticket, {.status = call.fault ? call.fault->status : 200});
            },
            {.head = 300ms, .request = 300ms, .idle = 1min, .connections = 2});
        const QUrl url = server.listen({.port = 0}).url();
        RawClient silent(url);
        QTest::qWait(20);
        RawClient slow(url);
        slow.write("POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\nhalf");
        QCOMPARE(post(url, "honest").status, 200);
        QTRY_COMPARE(silent.socket.state(), QTcpSocket::UnconnectedState);
        VERIFY_HAS(slow.readUntil("\r\n"), "408");
    }

    void onlyTheLastRejectionsAreKeptButAllAreCounted() {
        m_books->write([](Transaction& transaction) {
            for (int i = 0; i < keptRejections + 5; ++i)
                reject(transaction, "shop", {}, Origin::Live, Rejection(400, "Junk"));
        });
        QCOMPARE(m_books->moment().tally.rejected(), keptRejections + 5);
        QVERIFY(!readDelivery(m_books->store(), 5).isKept);
        QCOMPARE(readDelivery(m_books->store(), 6).cause, "Junk");
    }
};

const Registered<ReceiverTest> receiverTest(__FILE__);

} // namespace hl::test

#include "receiver_test.moc"
