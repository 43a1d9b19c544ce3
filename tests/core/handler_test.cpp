#include "ledger/decisions.h"
#include "ledger/writer.h"
#include "support/suite.h"
#include "support/test_ledger.h"

#include <QSemaphore>

namespace hl::test {

using namespace std::chrono_literals;

class HandlerTest : public QObject {
    Q_OBJECT

    static QByteArray voidEvent(const QString& key, const QString& target, const QString& when) {
        return fill(
                   R"({"event_id":"%1","type":"void","occurred_at":"%3","data":{"event_id":"%2","reason":"Cancelled"}})",
                   key, target, when)
            .toUtf8();
    }
    static std::vector<Posting> sale(const QString& amount) {
        return typedFlow("Assets:shop", "Income:Sales", amount, "USD").postings();
    }

private slots:
    void eachEventHasItsOutcome_data() {
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QString>("expected"); // The outcome, then the balances or the cause.
        const auto row = [](const char* name, const QByteArray& body, const char* expected) {
            QTest::newRow(name) << body << expected;
        };
        const auto data = [](const char* fields, const char* type = "payment") {
            return fill(R"({"event_id":"a","type":"%2","data":{%1}})", fields, type).toUtf8();
        };
        row("payment", genericEvent("a"), "posted Assets:shop 19.99 USD, Income:Sales -19.99 USD");
        row("to a user", genericEvent("a", "5", R"("user_id":90071992547409931)"),
            "posted Assets:shop 5.00 USD, Liabilities:Users:90071992547409931 -5.00 USD");
        row("refund", data(R"("amount":0.1,"currency":"eur")", "refund"),
            "posted Assets:shop -0.10 EUR, Income:Refunds 0.10 EUR");
        row("fee", data(R"("amount_minor":12340,"currency":"KWD")", "fee"),
            "posted Assets:shop -12.340 KWD, Expenses:Fees 12.340 KWD");
        row("dispute", data(R"("amount":5e2,"currency":"JPY")", "dispute"),
            "posted Assets:shop -500 JPY, Expenses:Disputes 500 JPY");
        row("payout", data(R"("amount":90071992547409.93,"currency":"USD")", "payout"),
            "posted Assets:Bank 90071992547409.93 USD");
        row("transfer", data(R"("amount":1,"currency":"CLF","debit":"A","credit":"B:c")", "transfer"),
            "posted A 1.0000 CLF, B:c -1.0000 CLF");
        row("a byte-order mark", "\xef\xbb\xbf" + genericEvent("a"), "posted Assets");
        row("another type", data("", "signup"), "noted ");
        row("no amount", data(R"("currency":"USD")"), R"(held The field "data.amount" is missing)");
        row("a fraction of a cent", data(R"("amount":100.000000000000001,"currency":"USD")"),
            "held The amount \"100.000000000000001\" in USD has a fraction");
        row("zero", genericEvent("a", "0.00"), "held The amount 0.00 must be above zero");
        row("negative", genericEvent("a", "-1"), "held The amount -1 must be above zero");
        row("too large", genericEvent("a", "1e400"), "held The amount \"1e400\" in USD is too large");
        row("unknown currency", data(R"("amount":1,"currency":"XAU")"),
            "held The amount 1 has no usable currency");
        row("two amounts", data(R"("amount":1,"amount":2,"currency":"USD")"),
            R"(held The field "amount" appears twice)");
        row("amounts that disagree", genericEvent("a", "1", R"("amount_minor":1)"), "held The amount 1 and");
        row("a time with no offset", genericEvent("a", "1", {}, R"("occurred_at":"2027-01-02 14:02")"),
            R"(held The field "occurred_at")");
        row("a bad account", genericEvent("a", "1", R"("user_id":"a\nb")"), "held The account name");
        row("two keys", R"({"event_id":"a","event\u005fid":"b"})",
            R"(rejected The field "event_id" appears twice)");
        row("a key that is a fraction", R"({"event_id":1.5})", R"(rejected The field "event_id" must be)");
        row("a list", "[]", "rejected The body is not a JSON object");
        row("nothing", "", "rejected The body is not JSON");
        row("text after the end", R"({"event_id":"a"}{})", "rejected The body is not JSON");
        row("a bad number", R"({"event_id":"a","x":1.})", "rejected The body is not JSON");
        row("invalid UTF-8", "{\"event_id\":\"\xff\"}", "rejected The body is not JSON");
        row("deep nesting", R"({"event_id":"a","x":)" + QByteArray(500, '[') + QByteArray(500, ']') + '}',
            "rejected The body is nested");
    }
    void eachEventHasItsOutcome() {
        QFETCH(const QByteArray, body);
        QFETCH(const QString, expected);
        TestLedger books;
        const Delivery first = books.deliver(body);
        const QString actual = fill("%1 %2%3", nameOf(first.outcome), books.balances(), first.cause);
        QVERIFY2(actual.startsWith(expected), qPrintable(actual));
        if (first.outcome == Outcome::Rejected)
            return;
        const Delivery second = books.deliver(body + ' ');
        QCOMPARE(second.outcome, Outcome::Duplicate);
        QCOMPARE(second.reply.body, first.reply.body);
        QCOMPARE(readRequest(books.store(), second.id).body, body + ' ');
        QCOMPARE(books.problems(), "");
    }

    void keysAreExactTextFromTheFirstPlaceThatHasOne() {
        TestLedger books;
        const QByteArray keyless = R"({"data":{"amount":1,"currency":"USD"}})";
        QCOMPARE(books.deliver(genericEvent("a"), "shop", {{"webhook-id", "b"}}).key, "a");
        QCOMPARE(books.deliver(keyless, "shop", {{"Idempotency-Key", "c"}, {"Webhook-ID", "b"}}).key, "b");
        QCOMPARE(books.deliver(keyless, "shop", {{"idempotency-key", "\"c\""}}).key, "c");
        for (const char* key : {"123456789012345678901234567890", "123456789012345678901234567891",
                                R"("\ufeffa")", R"("a\u0000")", R"("\uffff")", R"("A")"})
            QCOMPARE(books.deliver(fill(R"({"event_id":%1,"type":"ping"})", key).toUtf8()).outcome,
                     Outcome::Noted);
        QCOMPARE(books.deliver(R"({"event_id":"123456789012345678901234567890","type":"ping"})").outcome,
                 Outcome::Duplicate);
        QCOMPARE(books.deliver(R"({"id":"a","type":"ping"})", "stripe").outcome, Outcome::Noted);
        books.clock += 24h * 3650;
        QCOMPARE(books.deliver(genericEvent("a")).outcome, Outcome::Duplicate);
        QCOMPARE(books.problems(), "");
    }

    void onlyMoneyMakesAMismatch() {
        TestLedger books;
        books.deliver(genericEvent("a", "10"));
        QCOMPARE(books
                     .deliver(genericEvent("a", "10.00", R"("description":"new")",
                                           R"("occurred_at":"2020-01-01T00:00:00Z")"))
                     .outcome,
                 Outcome::Duplicate);
        for (const QByteArray& other :
             {genericEvent("a", "11"), genericEvent("a", "11"), genericEvent("a", "10", R"("user_id":7)")}) {
            const Delivery delivery = books.deliver(other);
            QCOMPARE(delivery.outcome, Outcome::Mismatch);
            QCOMPARE(delivery.reply.status, 200);
        }
        QCOMPARE(books.openConcerns(), QStringList({"mismatch", "mismatch"}));
        QCOMPARE(books.deliver(R"({"data":{"amount":9,"currency":"USD"}})", "shop", {{"Idempotency-Key", "a"}})
                     .reply.status,
                 422);
        QCOMPARE(books.moment().tally.entries, 1);
    }

    void eventsOfOneMovementBookOnce() {
        TestLedger books;
        const QString joined = R"("movement_id":1)";
        QCOMPARE(books.deliver(genericEvent("1", "7")).outcome, Outcome::Posted);
        QCOMPARE(books.deliver(genericEvent("a", "10", joined)).outcome, Outcome::Posted);
        QCOMPARE(books.deliver(genericEvent("b", "10", joined)).outcome, Outcome::Noted);
        QCOMPARE(books.deliver(genericEvent("c", "12", joined)).outcome, Outcome::Held);
        QCOMPARE(books.deliver(genericEvent("d", "2", joined, R"("type":"refund")")).outcome, Outcome::Posted);
        QCOMPARE(books.deliver(voidEvent("v", "b", "2027-01-03T00:00:00Z")).entries, std::vector<EntryId>{4});
        QCOMPARE(books.entry(4).voids, 2);
    }

    void aVoidBeforeItsTargetTakesEffectWithIt() {
        TestLedger books;
        QCOMPARE(books.deliver(voidEvent("v", "a", "2026-12-20T00:00:00Z")).outcome, Outcome::Noted);
        QCOMPARE(books.openConcerns(), {"waiting-void"});
        const Delivery target =
            books.deliver(genericEvent("a", "10", {}, R"("occurred_at":"2026-12-10T00:00:00Z")"));
        QCOMPARE(target.entries, std::vector<EntryId>({1, 2}));
        QCOMPARE(books.entry(2).reason, "Cancelled");
        QCOMPARE(books.balances(), "");
        VERIFY_HAS(books.balances({}, at("2026-12-15T00:00:00Z")), "Assets:shop 10.00");
        QCOMPARE(books.openConcerns(), {});
        QCOMPARE(books.deliver(voidEvent("w", "a", "2026-12-21T00:00:00Z")).outcome, Outcome::Noted);
        QCOMPARE(books.deliver(voidEvent("x", "v", "2026-12-21T00:00:00Z")).outcome, Outcome::Held);
        QCOMPARE(books.problems(), "");
    }

    void aCorrectionIsWholeOrNothingAndThenStands() {
        TestLedger books;
        const QString joined = R"("movement_id":"m")";
        books.deliver(genericEvent("a", "10", joined));
        const auto correct = [&](const std::vector<Posting>& postings) {
            return books.write([&](Transaction& transaction) {
                return correctEntry(transaction, 1, postings, {}, {"tester", "Typo", {}});
            });
        };
        VERIFY_HAS(thrown<Refusal>([&] { correct({sale("8")[0], sale("9")[1]}); }), "do not balance");
        QCOMPARE(books.moment().tally.entries, 1);
        VERIFY_HAS(thrown<Refusal>([&] { correct(sale("10")); }), "nothing to correct");
        VERIFY_HAS(
            thrown<Refusal>([&] { correct(typedFlow("assets:shop", "Income:Sales", "8", "USD").postings()); }),
            "Assets:shop");
        QCOMPARE(correct(sale("8")).replacement, 3);
        QCOMPARE(books.entry(3).position, books.entry(2).position);
        QCOMPARE(books.entry(3).effectiveAt, books.entry(1).effectiveAt);
        QCOMPARE(books.balances(AfterEntry{2}), "");
        VERIFY_HAS(thrown<Refusal>([&] { correct(sale("7")); }), "already voided");
        QCOMPARE(
            books.deliver(genericEvent("b", "10", joined, R"("occurred_at":"2026-01-01T00:00:00Z")")).outcome,
            Outcome::Noted);
        QCOMPARE(books.deliver(voidEvent("v", "a", "2027-01-03T00:00:00Z")).outcome, Outcome::Held);
        QCOMPARE(books.balances(), "Assets:shop 8.00 USD, Income:Sales -8.00 USD");
    }

    void postingAHeldEventByHandSettlesItsMovement() {
        TestLedger books;
        const QString joined = R"("movement_id":"m")";
        books.deliver(genericEvent("a", "1.005", joined, R"("occurred_at":"2026-11-01T10:00:00Z")"));
        books.write([](Transaction& transaction) {
            return postForConcern(transaction, 1, {.postings = sale("1.01")}, {"tester", "Rounded", {}});
        });
        QCOMPARE(books.deliver(genericEvent("b", "1.00", joined)).outcome, Outcome::Held);
        QCOMPARE(books.deliver(genericEvent("c", "1.01", joined)).outcome, Outcome::Noted);
        VERIFY_HAS(books.deliver(voidEvent("v", "a", "2027-01-01T00:00:00Z")).cause, "by hand in entry 1");
        QCOMPARE(books.balances({}, at("2026-11-01T10:00:00Z")),
                 "Assets:shop 1.01 USD, Income:Sales -1.01 USD");
    }

    void overflowIsHeldAndEverythingCanStillBeVoided() {
        TestLedger books;
        for (int event = 1; event <= 10; ++event)
            QCOMPARE(books.deliver(genericEvent(asText(event), "9999999999999999.99")).outcome,
                     event < 10 ? Outcome::Posted : Outcome::Held);
        VERIFY_HAS(books.balances(), "Assets:shop 89999999999999999.91 USD");
        for (EntryId entry = 1; entry <= 9; ++entry)
            books.voidByHand(entry);
        QCOMPARE(books.balances(), "");
        QCOMPARE(books.problems(), "");
    }

    void recordedTimeNeverGoesBack() {
        TestLedger books;
        books.deliver(genericEvent("a"));
        books.clock -= 1h;
        books.deliver(genericEvent("b"));
        QCOMPARE(books.entry(2).recordedAt, books.entry(1).recordedAt);
        QVERIFY(books.moment(books.entry(2).recordedAt).isProvisional);
        QVERIFY(!books.moment(books.entry(2).recordedAt - 1us).isProvisional);
    }

    void oneRefusalDoesNotSpoilItsBatch() {
        TestLedger books;
        QStringList errors;
        QSemaphore busy;
        QSemaphore queued;
        const auto note = [&](const std::exception_ptr& error) { errors << (error ? messageOf(error) : "ok"); };
        const auto postTo = [](const QString& account, bool thenFails) {
            return [=](Transaction& transaction) {
                postByHand(transaction, {.postings = typedFlow(account, "B", "1", "USD").postings()},
                           {"tester", "Why", {}});
                if (thenFails)
                    throw Refusal("no");
            };
        };
        Writer writer(books.path());
        writer.submit({[&](Transaction&) {
                           busy.release();
                           queued.acquire();
                       },
                       [](const std::exception_ptr&) {}});
        busy.acquire(); // So that the next three wait, and share a batch.
        for (const auto& work : {postTo("A1", false), postTo("A2", true), postTo("A3", false)})
            writer.submit({work, note});
        queued.release();
        writer.waitUntilIdle();
        QCOMPARE(errors, QStringList({"no", "ok", "ok"}));
        QCOMPARE(books.balances(), "A1 1.00 USD, A3 1.00 USD, B -2.00 USD");
        QCOMPARE(books.problems(), "");
    }
};

const Registered<HandlerTest> handlerTest(__FILE__);

} // namespace hl::test

#include "handler_test.moc"
