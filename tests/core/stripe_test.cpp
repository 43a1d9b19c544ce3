#include "ledger/decisions.h"
#include "ledger/setup.h"
#include "reports/balances.h"
#include "support/suite.h"
#include "support/test_ledger.h"

#include <numeric>

namespace hl::test {

using namespace std::chrono_literals;

class StripeTest : public QObject {
    Q_OBJECT

    static constexpr const char* oldApi = "2020-08-27";
    static qint64 onDay(int day) { return toSeconds(at("2026-12-01T10:00:00Z") + 24h * (day - 1)); }

    // The event's id is left as @, for the test to fill in.
    static QByteArray event(const char* type, int day, const QString& object,
                            const char* api = "2025-09-30.clover") {
        return fill(
                   R"({"id":"@","type":"%1","created":%2,"api_version":"%4","livemode":true,"pending_webhooks":1,"data":{"object":{%3}}})",
                   type, onDay(day) + 1, object, api)
            .toUtf8();
    }
    static QString charge(int captured = 1000, int refunded = 0, int amount = 1000,
                          const char* currency = "usd") {
        return fill(
            R"("id":"ch_1","payment_intent":"pi_1","customer":"cus_1","status":"succeeded","created":%1,"amount":%2,)"
            R"("captured":%3,"amount_captured":%4,"amount_refunded":%5,"currency":"%6")",
            onDay(1), amount, captured > 0 ? "true" : "false", captured, refunded, currency);
    }
    static QString refund(const char* id, int amount, int day, const char* status = "succeeded") {
        return fill(R"("id":"%1","charge":"ch_1","amount":%2,"currency":"usd","created":%3,"status":"%4")", id,
                    amount, onDay(day), status);
    }
    static QByteArray paid() { return event("charge.succeeded", 1, charge()); }
    static QByteArray intent() {
        return event("payment_intent.succeeded", 1, R"("id":"pi_1","amount_received":1000,"currency":"usd")");
    }
    static Delivery send(TestLedger& books, QByteArray body, const char* key) {
        return books.deliver(body.replace('@', key), "stripe");
    }

private slots:
    void everyOrderGivesTheSameBalanceAtTheEndOfEveryDay_data() {
        QTest::addColumn<QByteArrayList>("events");
        QTest::addColumn<QString>("days"); // What Stripe owes at the end of days 1 to 5.
        const auto row = [](const char* name, const QByteArrayList& events, const char* days) {
            QTest::newRow(name) << events << days;
        };
        const QByteArray total200 = event("charge.refunded", 2, charge(1000, 200));
        const QByteArray total500 = event("charge.refunded", 3, charge(1000, 500));
        const QByteArray first = event("refund.created", 2, refund("re_1", 200, 2));
        const QByteArray second = event("refund.created", 3, refund("re_2", 300, 3));
        row("one payment, five events",
            {paid(), intent(), event("charge.updated", 2, charge()),
             event(
                 "checkout.session.completed", 1,
                 R"("id":"cs_1","payment_intent":"pi_1","payment_status":"paid","amount_total":1000,"currency":"usd")"),
             event("invoice.paid", 1, R"("id":"in_1","customer":"cus_1","amount_paid":1000,"currency":"usd")")},
            "1000 1000 1000 1000 1000");
        row("an authorisation alone", {event("charge.succeeded", 1, charge(0))}, "0 0 0 0 0");
        row("a part captured later",
            {event("charge.succeeded", 1, charge(0)), event("charge.captured", 2, charge(600)),
             event("charge.updated", 4, charge(600))},
            "0 600 600 600 600");
        row("the same under an old API",
            {event("charge.succeeded", 1, charge(0), oldApi),
             event("charge.captured", 2, charge(600, 400), oldApi),
             event("charge.refunded", 2, charge(600, 400), oldApi),
             event("refund.created", 2, refund("re_0", 400, 2), oldApi),
             event("charge.refunded", 4, charge(600, 500), oldApi)},
            "0 600 600 500 500");
        row("a cancelled authorisation under an old API",
            {event("charge.succeeded", 1, charge(0), oldApi),
             event("charge.refunded", 2, charge(0, 1000), oldApi),
             event("refund.created", 2, refund("re_0", 1000, 2), oldApi)},
            "0 0 0 0 0");
        row("captured in two parts",
            {event("charge.captured", 2, charge(300)), event("charge.captured", 4, charge(1000))},
            "0 300 300 1000 1000");
        row("totals alone", {paid(), total200, total500}, "1000 800 500 500 500");
        row("totals and the first refund", {paid(), total200, total500, first}, "1000 800 500 500 500");
        row("totals and the second refund", {paid(), total200, total500, second}, "1000 800 500 500 500");
        row("totals and both refunds", {paid(), total200, total500, first, second}, "1000 800 500 500 500");
        const QByteArray failing = event("refund.created", 2, refund("re_1", 500, 2));
        const QByteArray failed = event("refund.failed", 3, refund("re_1", 500, 2, "failed"));
        const QByteArray retried = event("refund.created", 4, refund("re_2", 300, 4));
        row("a refund fails, and a smaller one succeeds", {paid(), failing, failed, retried},
            "1000 500 1000 700 700");
        row("the same with totals",
            {failing, failed, retried, event("charge.refunded", 2, charge(1000, 500)),
             event("charge.refunded", 4, charge(1000, 300)), paid()},
            "1000 500 1000 700 700");
        row("a failure reported twice, days apart",
            {failing, failed, event("refund.updated", 5, refund("re_1", 500, 2, "failed")),
             event("refund.updated", 2, refund("re_1", 500, 2))},
            "0 -500 0 0 0");
        const QString out =
            fill(R"({"id":"txn_1","amount":-1000,"fee":150,"currency":"usd","created":%1})", onDay(2));
        const QString back =
            fill(R"({"id":"txn_2","amount":1000,"fee":-150,"currency":"usd","created":%1})", onDay(4));
        row("a dispute that is won",
            {paid(), event("charge.dispute.created", 2, R"("id":"dp_1","balance_transactions":[])"),
             event("charge.dispute.funds_withdrawn", 2,
                   fill(R"("id":"dp_1","balance_transactions":[%1])", out)),
             event("charge.dispute.funds_reinstated", 4,
                   fill(R"("id":"dp_1","balance_transactions":[%1,%2])", out, back))},
            "1000 -150 -150 1000 1000");
        const QString payout = fill(R"("id":"po_1","amount":700,"currency":"usd","created":%1)", onDay(2));
        row("a payout that fails",
            {event("payout.created", 2, payout), event("payout.paid", 3, payout),
             event("payout.failed", 5, payout)},
            "0 -700 -700 -700 0");
    }
    void everyOrderGivesTheSameBalanceAtTheEndOfEveryDay() {
        QFETCH(const QByteArrayList, events);
        QFETCH(const QString, days);
        TestLedger books;
        std::vector<int> order(size_t(events.size()));
        std::iota(order.begin(), order.end(), 0);
        // Each order gets a source of its own, so that one file and one transaction serve them all.
        books.write([&](Transaction& transaction) {
            for (bool hasMore = true; hasMore; hasMore = std::ranges::next_permutation(order).found) {
                Source source{"s", "stripe", false, {}};
                for (const int index : order)
                    source.name += asText(index);
                for (int pass = 0; pass < 2; ++pass)
                    for (const int index : order)
                        receive(transaction,
                                Arrival::of(
                                    source,
                                    {.body = QByteArray(events[index]).replace('@', QByteArray::number(index))},
                                    books.clock));
            }
        });
        const Tally tally = books.moment().tally;
        QCOMPARE(tally.duplicates, tally.requests / 2);
        QCOMPARE(books.openConcerns(), {});
        const qint64 orders = tally.requests / 2 / events.size();
        for (int day = 1; day <= 5; ++day) {
            qint64 matching = 0;
            const qint64 expected = days.section(u' ', day - 1, day - 1).toLongLong();
            for (const auto& [account, amount] :
                 balancesAt(books.store(), books.moment(), Zone().endOf(QDate(2026, 12, day)))) {
                if (!account.startsWith("Assets:s"))
                    continue;
                QVERIFY2(amount.minor == expected,
                         qPrintable(fill("%1 has %2 on day %3", account, amount.minor, day)));
                ++matching;
            }
            QVERIFY(expected == 0 || matching == orders);
        }
        QCOMPARE(books.problems(), "");
    }

    void aFailedRefundIsAnEntryAndItsVoidInEitherOrder() {
        for (const bool failureFirst : {false, true}) {
            TestLedger books;
            const QByteArrayList events{event("refund.created", 2, refund("re_1", 500, 2)),
                                        event("refund.failed", 2, refund("re_1", 500, 2, "failed"))};
            send(books, events[failureFirst ? 1 : 0], "a");
            send(books, events[failureFirst ? 0 : 1], "b");
            QCOMPARE(books.moment().tally.entries, 2);
            QCOMPARE(books.entry(2).voids, 1);
        }
    }

    void aRefundObjectAfterItsTotalBooksNothingMore() {
        TestLedger books;
        QCOMPARE(send(books, event("charge.refunded", 2, charge(1000, 200)), "a").outcome, Outcome::Posted);
        books.voidByHand(1);
        QCOMPARE(send(books, event("refund.created", 2, refund("re_1", 200, 2)), "b").outcome, Outcome::Noted);
        QCOMPARE(send(books, event("refund.created", 3, refund("re_2", 300, 3)), "c").outcome, Outcome::Posted);
        VERIFY_HAS(books.balances(), "Income:Refunds 3.00 USD");
    }

    void aPersonsVoidStands() {
        TestLedger books;
        send(books, event("charge.captured", 2, charge(600)), "a");
        books.voidByHand(1);
        QCOMPARE(send(books, event("charge.updated", 3, charge(600)), "b").outcome, Outcome::Noted);
        QCOMPARE(send(books, event("charge.updated", 4, charge(900)), "c").outcome, Outcome::Held);
        QCOMPARE(books.balances(), "");
    }

    void amountsUseStripesDecimals() {
        const std::vector<std::tuple<const char*, int, QString>> cases{
            {"jpy", 500, "500 JPY"},    {"kwd", 12340, "12.340 KWD"}, {"isk", 250000, "2500 ISK"},
            {"mga", 500, "500.00 MGA"}, {"isk", 250050, "fraction"},  {"ugx", 500, "how many decimals"}};
        for (const auto& [currency, amount, expected] : cases) {
            TestLedger books;
            const Delivery delivery =
                send(books, event("charge.succeeded", 1, charge(amount, 0, amount, currency)), "a");
            VERIFY_HAS(delivery.cause + books.balances(), expected);
        }
    }

    void aRetryWithOtherBytesIsADuplicate() {
        TestLedger books;
        send(books, paid(), "a");
        QCOMPARE(send(books, paid().replace(R"("pending_webhooks":1)", R"("pending_webhooks":0)"), "a").outcome,
                 Outcome::Duplicate);
        QCOMPARE(send(books, event("charge.succeeded", 1, charge(900)), "a").outcome, Outcome::Mismatch);
    }

    void testMoneyStaysApartAndAMissingFieldIsHeld() {
        TestLedger books;
        send(books, paid().replace("\"livemode\":true", "\"livemode\":false"), "a");
        QCOMPARE(books.balances(), "Test:Assets:stripe 10.00 USD, Test:Income:Sales -10.00 USD");
        VERIFY_HAS(send(books, paid().replace("amount_captured", "other"), "b").cause,
                   "object.amount_captured");
    }

    void aConnectedAccountsMoneyIsHeldUnlessAskedFor() {
        TestLedger books;
        const QByteArray theirs = paid().replace(R"("livemode")", R"("account":"acct_7","livemode")");
        VERIFY_HAS(send(books, theirs, "a").cause, "acct_7");
        QCOMPARE(books.balances(), "");
        books.write([](Transaction& transaction) {
            addSource(transaction, {.name = "sellers", .kind = "stripe", .options = {{"connected", "book"}}});
        });
        books.deliver(theirs, "sellers");
        QCOMPARE(books.balances(), "Assets:sellers 10.00 USD, Income:Sales -10.00 USD");
    }

    void aPaymentWithNoChargeEventNeedsAttention() {
        TestLedger books;
        QCOMPARE(send(books, intent(), "a").outcome, Outcome::Noted);
        QCOMPARE(books.openConcerns(), {"unbooked"});
        const Entry byHand{.postings = typedFlow("Assets:stripe", "Income:Sales", "10", "USD").postings()};
        books.write([&](Transaction& transaction) {
            return postForConcern(transaction, 1, byHand, {"tester", "Seen in the dashboard", {}});
        });
        QCOMPARE(send(books, paid(), "b").outcome, Outcome::Noted);
        QCOMPARE(send(books, event("charge.updated", 9, charge()), "c").outcome, Outcome::Noted);
        QCOMPARE(books.balances(), "Assets:stripe 10.00 USD, Income:Sales -10.00 USD");
    }
};

const Registered<StripeTest> stripeTest(__FILE__);

} // namespace hl::test

#include "stripe_test.moc"
