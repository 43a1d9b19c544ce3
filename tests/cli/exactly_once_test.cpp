#include "senders/standard_webhooks.h"
#include "support/programs.h"
#include "support/suite.h"
#include "support/test_ledger.h"

#include <QJsonDocument>

namespace hl::test {

// The product's two promises, against real processes.
class ExactlyOnceTest : public QObject {
    Q_OBJECT

    static void verifyOneWinner(TestLedger& books, const std::vector<http::Response>& replies) {
        qsizetype firsts = 0;
        for (const http::Response& reply : replies) {
            QCOMPARE(reply.status, 200);
            QCOMPARE(reply.body, R"({"outcome":"posted","entries":[1]})");
            firsts += reply.headers.value("Idempotent-Replayed") == "true" ? 0 : 1;
        }
        QCOMPARE(firsts, 1);
        QCOMPARE(books.moment().tally.duplicates, std::ssize(replies) - 1);
        QCOMPARE(books.moment().tally.messages, 1);
        QCOMPARE(books.balances(), "Assets:shop 19.99 USD, Income:Sales -19.99 USD");
        QCOMPARE(books.problems(), "");
    }

private slots:
    void theSamePayloadAgainLeavesOneSideEffect() {
        TestLedger books(systemNow());
        Subscriber subscriber;
        const Serve serve(books.path(), {"--publish-to", subscriber.url()});
        verifyOneWinner(books,
                        {post(serve.url(), genericEvent("evt_1")), post(serve.url(), genericEvent("evt_1"))});
        QTRY_COMPARE(books.moment().tally.sent, 1);
        QCOMPARE(subscriber.received.size(), 1U);
    }

    void aProcessKilledBetweenCommitAndPublishStillGetsItsMessageOutOnce() {
        TestLedger books(systemNow());
        Subscriber subscriber;
        const QByteArray secret = standard_webhooks::newSecret();
        qputenv("OUT_SECRET", secret);
        const QStringList publishing{"--publish-to", subscriber.url(), "--publish-secret-env", "OUT_SECRET"};
        Serve doomed(books.path(), publishing + QStringList{"--crash-at", "before-publish"});
        post(doomed.url(), genericEvent("evt_1"));
        QVERIFY(doomed.awaitExit());
        QCOMPARE(books.moment().tally.pending(), 1);
        QCOMPARE(subscriber.received.size(), 0U);

        const Serve restarted(books.path(), publishing);
        QTRY_COMPARE(books.moment().tally.sent, 1);
        QCOMPARE(subscriber.received.size(), 1U);
        standard_webhooks::verify(subscriber.received[0], {secret}, systemNow());
        const QJsonDocument message = QJsonDocument::fromJson(subscriber.received[0].body);
        QCOMPARE(message["type"].toString(), "entry.posted");
        QCOMPARE(message["entry"].toInteger(), 1);
    }

    void fiftyCopiesAtOnceBookOnce() {
        TestLedger books(systemNow());
        const Serve serve(books.path());
        verifyOneWinner(
            books, postAtOnce(std::vector(50, std::pair(serve.url(), Request{.body = genericEvent("evt_1")}))));
    }

    void twoProcessesOnOneFileRaceOneEvent() {
        TestLedger books(systemNow());
        Subscriber subscriber;
        const Serve one(books.path(), {"--publish-to", subscriber.url()});
        const Serve other(books.path(), {"--publish-to", subscriber.url()});
        const auto race = [&](const QString& key) {
            std::vector<std::pair<QUrl, Request>> requests;
            requests.reserve(10);
            for (int copy = 0; copy < 10; ++copy)
                requests.emplace_back((copy % 2 == 0 ? one : other).url(), Request{.body = genericEvent(key)});
            return postAtOnce(requests);
        };
        verifyOneWinner(books, race("evt_0"));
        for (int event = 1; event < 40; ++event)
            race(fill("evt_%1", event));
        QCOMPARE(books.moment().tally.entries, 40);
        QTRY_COMPARE(books.moment().tally.sent, 40);
        QCOMPARE(subscriber.received.size(), 40U); // The lease keeps the two relays apart.
        QCOMPARE(books.problems(), "");
    }

    void aKillBetweenPublishAndMarkingSendsTheSameMessageAgain() {
        TestLedger books(systemNow());
        Subscriber subscriber;
        books.deliver(genericEvent("evt_1"));
        QVERIFY(Serve(books.path(), {"--publish-to", subscriber.url(), "--publish-timeout", "1", "--crash-at",
                                     "after-publish"})
                    .awaitExit());
        QCOMPARE(books.moment().tally.pending(), 1);
        const Serve restarted(books.path(), {"--publish-to", subscriber.url()});
        QTRY_COMPARE_WITH_TIMEOUT(books.moment().tally.sent, 1, 15'000);
        QCOMPARE(subscriber.received.size(), 2U);
        QCOMPARE(subscriber.received[1].headers.value("webhook-id"),
                 subscriber.received[0].headers.value("webhook-id"));
        QCOMPARE(subscriber.received[1].body, subscriber.received[0].body);
    }

    void theMailboxTakesThatMessageOnce() {
        TestLedger books(systemNow());
        books.deliver(genericEvent("evt_1"));
        QCOMPARE(cli({"outbox", "mailbox", books.path(), "--on"}).status, 0);
        QVERIFY(Serve(books.path(), {"--publish-timeout", "1", "--crash-at", "after-publish"}).awaitExit());
        const Serve restarted(books.path());
        QTRY_COMPARE_WITH_TIMEOUT(books.moment().tally.sent, 1, 15'000);
        QCOMPARE(cli({"outbox", books.path(), "--json"}).json()["attempts"].toInt(), 2);
        QCOMPARE(cli({"outbox", "mailbox", books.path(), "--json"}).lines().size(), 1);
    }

    void aCrashAroundTheCommitAcknowledgesNothingAndTheRetryBooksOnce_data() {
        QTest::addColumn<QString>("point");
        QTest::addColumn<int>("entriesAfterCrash");
        QTest::newRow("before") << "before-commit" << 0;
        QTest::newRow("after") << "after-commit" << 1;
    }
    void aCrashAroundTheCommitAcknowledgesNothingAndTheRetryBooksOnce() {
        QFETCH(const QString, point);
        QFETCH(const int, entriesAfterCrash);
        TestLedger books(systemNow());
        QCOMPARE(post(Serve(books.path(), {"--crash-at", point}).url(), genericEvent("evt_1")).status, 0);
        QCOMPARE(books.moment().tally.entries, entriesAfterCrash);
        QCOMPARE(books.moment().tally.messages, entriesAfterCrash);
        QCOMPARE(post(Serve(books.path()).url(), genericEvent("evt_1")).body,
                 R"({"outcome":"posted","entries":[1]})");
        QCOMPARE(books.moment().tally.entries, 1);
    }

    void manyProcessesRacingToVoidAddOneVoid() {
        TestLedger books(systemNow());
        books.deliver(genericEvent("evt_1"));
        std::array<QProcess, 8> racers;
        for (QProcess& racer : racers)
            racer.start(QCoreApplication::applicationDirPath() + "/hookledger-cli",
                        {"void", books.path(), "1", "--reason", "Wrong"});
        for (QProcess& racer : racers) {
            racer.waitForFinished();
            QCOMPARE(racer.exitCode(), 0);
            VERIFY_HAS(racer.readAll(), "voided by entry 2");
        }
        QCOMPARE(books.moment().tally.entries, 2);
    }
};

const Registered<ExactlyOnceTest> exactlyOnceTest(__FILE__);

} // namespace hl::test

#include "exactly_once_test.moc"
