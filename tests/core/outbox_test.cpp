#include "intake/service.h"
#include "ledger/decisions.h"
#include "support/programs.h"
#include "support/suite.h"
#include "support/test_ledger.h"

namespace hl::test {

using namespace std::chrono_literals;

class OutboxTest : public QObject {
    Q_OBJECT

    static Message message(TestLedger& books, EntryId entry) {
        return readMessages(books.store(), std::array{entry}, books.moment().position).at(0);
    }

private slots:
    void theScheduleBacksOffWithJitterAndHonoursRetryAfter() {
        const RetryPolicy policy;
        const Instant now = at("2027-01-02T12:00:00Z");
        QCOMPARE(policy.nextTry(1, {}, now, 0), now + 800ms);
        QCOMPARE(policy.nextTry(1, {}, now, 400), now + 1200ms);
        QCOMPARE(policy.nextTry(5, {}, now, 200), now + 5min);
        QCOMPARE(policy.nextTry(1, "120", now, 0), now + 2min);
        QCOMPARE(policy.nextTry(1, "Sat, 02 Jan 2027 13:00:00 GMT", now, 0), now + 1h);
        QCOMPARE(policy.nextTry(1, "9223372036854775807", now, 0), now + 24h);
        QCOMPARE(policy.nextTry(13, {}, now, 0), std::nullopt);
    }

    void aLeaseKeepsOthersOffUntilItRunsOut() {
        TestLedger books;
        const RetryPolicy policy;
        books.deliver(genericEvent("a"));
        const auto lease = [&] {
            return books.write(
                [&](Transaction& transaction) { return leaseDue(transaction, policy, "there", 8); });
        };
        const std::vector<Outgoing> first = lease();
        QCOMPARE(first.size(), 1U);
        QCOMPARE(lease().size(), 0U);
        books.clock += policy.lease();
        const std::vector<Outgoing> second = lease();
        QCOMPARE(second.at(0).id, first.at(0).id);
        // The first relay's late failure must not undo the second's success.
        for (const AttemptResult& result :
             {AttemptResult{second[0], {.status = 200}}, AttemptResult{first[0], {.status = 500}}})
            books.write(
                [&](Transaction& transaction) { recordResults(transaction, policy, std::array{result}); });
        QCOMPARE(message(books, 1).state(), MessageState::Sent);
        QCOMPARE(books.problems(), "");
    }

    void aFailingMessageDiesAloneAndCanBeResent_data() {
        QTest::addColumn<int>("status");
        QTest::newRow("an error") << 500;
        QTest::newRow("a redirect") << 302;
        QTest::newRow("no reply") << 0;
    }
    void aFailingMessageDiesAloneAndCanBeResent() {
        QFETCH(int, status);
        TestLedger books(systemNow() - 1min);
        Subscriber subscriber;
        Subscriber redirectedTo;
        subscriber.answer = [&](const Request& request) {
            return http::Response{request.body.contains(R"("entry":1,)") ? status : 204,
                                  {{"Location", redirectedTo.url().toUtf8()}}};
        };
        books.deliver(genericEvent("a"));
        books.deliver(genericEvent("b"));
        const Position beforePublishing = books.moment().position;
        Service service(books.path(), {});
        service.publish({QUrl(subscriber.url().replace("://", "://me:hush@")), {}, {500ms, {10ms, 10ms}}});
        QTRY_COMPARE_WITH_TIMEOUT(message(books, 1).state(), MessageState::Dead, 15'000);
        QCOMPARE(message(books, 1).attempts(), 3);
        QCOMPARE(message(books, 2).state(), MessageState::Sent);
        QCOMPARE(message(books, 2).last.value_or(Attempt()).destination + "/in", subscriber.url());
        QCOMPARE(subscriber.received.at(0).headers.value("Authorization"),
                 "Basic " + QByteArray("me:hush").toBase64());
        QCOMPARE(redirectedTo.received.size(), 0U);
        QCOMPARE(books.openConcerns(), {"dead-message"});
        QCOMPARE(readMessages(books.store(), std::array<EntryId, 1>{1}, beforePublishing).at(0).attempts(), 0);

        status = 200;
        books.write([](Transaction& transaction) { retryConcern(transaction, 1, "tester"); });
        QTRY_COMPARE(books.moment().tally.sent, 2);
        QCOMPARE(books.moment().tally.dead, 0);
        QCOMPARE(books.openConcerns(), {});
        QCOMPARE(subscriber.received.back().headers.value("webhook-id"), message(books, 1).id);
        QCOMPARE(books.problems(), "");
    }

    void messagesWaitWithoutADestinationAndWhilePaused() {
        TestLedger books(systemNow());
        Subscriber subscriber;
        books.deliver(genericEvent("a"));
        Service service(books.path(), {});
        service.publish({});
        QTest::qWait(200);
        QCOMPARE(cli({"outbox", "pause", books.path()}).status, 0);
        service.publish({subscriber.url(), {}, {}});
        QTest::qWait(200);
        QCOMPARE(message(books, 1).attempts(), 0);
        QCOMPARE(cli({"outbox", "resume", books.path()}).status, 0);
        QTRY_COMPARE(message(books, 1).state(), MessageState::Sent);
    }
};

const Registered<OutboxTest> outboxTest(__FILE__);

} // namespace hl::test

#include "outbox_test.moc"
