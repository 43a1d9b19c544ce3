#include "ledger/setup.h"
#include "senders/sender.h"
#include "support/suite.h"
#include "support/test_ledger.h"

#include <numeric>

namespace hl::test {

namespace {

struct Story {
    const char* name;
    Source source;
    std::vector<Request> events; // An @ stands for the event's key.
    const char* balances;
    int held = 0;
};

Source provider(const char* kind, const QMap<QString, QString>& options = {}) {
    return {.name = "p", .kind = kind, .isSigned = false, .options = options};
}

Request razorpay(const char* type, const char* entity, const char* fields) {
    return {.headers = {{"X-Razorpay-Event-Id", "@"}},
            .body = json(fill("{'event':'%1','created_at':1790000000,'payload':{'%2':{'entity':{%3}}}}", type,
                              entity, fields))};
}

QString adyenItem(const char* code, const char* reference, int value, const char* currency = "EUR",
                  const char* success = "true") {
    return fill("{'NotificationRequestItem':{'eventCode':'%1','pspReference':'%2','originalReference':'P1','"
                "success':'%5',"
                "'amount':{'value':%3,'currency':'%4'},'eventDate':'2026-12-01T10:00:00+01:00'}}",
                code, reference, value, currency, success);
}
Request adyen(const QString& items, const char* live = "true") {
    return {.body = json(fill("{'live':'%2','notificationItems':[%1]}", items, live))};
}

Request paddle(const char* type, const QString& data) {
    return {.body = json(fill("{'event_id':'@','event_type':'%1','occurred_at':'2026-12-01T10:00:00.123456Z','"
                              "data':{'currency_code':'USD',%2}}",
                              type, data))};
}
Request adjustment(const char* id, const char* action, const char* status) {
    return paddle("adjustment.updated", fill("'id':'%1','action':'%2','status':'%3','totals':{'total':'600','"
                                             "tax':'100','fee':'25','earnings':'475'}",
                                             id, action, status));
}

Request square(const char* type, const QString& fields, const char* environment = "Production") {
    return {
        .headers = {{"square-environment", environment}},
        .body = json(fill(
            "{'event_id':'@','type':'%1','created_at':'2026-12-01T10:00:00Z','data':{'object':{'%2':{%3}}}}",
            type, QString(type).section(u'.', 0, 0), fields))};
}

Request shopify(const char* topic, const char* fields) {
    return {.headers = {{"X-Shopify-Webhook-Id", "@"}, {"X-Shopify-Topic", topic}},
            .body = json(fill("{'created_at':'2026-12-01T10:00:00-05:00',%1}", fields))};
}

std::vector<Story> stories() {
    const char* rupees = "'id':'pay_1','amount':50000,'fee':1180,'tax':180,'currency':'INR'";
    const QString sale =
        "'id':'txn_1','details':{'totals':{'total':'1200','tax':'200','fee':'50','earnings':'950'}}";
    const QString card = "'id':'P1','total_money':{'amount':1000,'currency':'USD'},'status':";
    const QString part = "'id':'X1','amount_money':{'amount':400,'currency':'USD'},";
    const char* transactions = "order_transactions/create";
    return {
        {"razorpay: two events for one payment",
         provider("razorpay"),
         {razorpay("payment.authorized", "payment", rupees), razorpay("payment.captured", "payment", rupees),
          razorpay("order.paid", "payment", rupees)},
         "Assets:p 488.20 INR, Expenses:Fees 11.80 INR, Income:Sales -500.00 INR"},
        {"razorpay: a refund that fails, and one that does not",
         provider("razorpay"),
         {razorpay("refund.processed", "refund",
                   "'id':'r1','amount':100,'currency':'INR','status':'processed'"),
          razorpay("refund.failed", "refund", "'id':'r1','amount':100,'currency':'INR','status':'failed'"),
          razorpay("refund.processed", "refund",
                   "'id':'r2','amount':200,'currency':'INR','status':'processed'")},
         "Assets:p -2.00 INR, Income:Refunds 2.00 INR"},
        {"razorpay: a lost dispute and a settlement, in test mode",
         provider("razorpay", {{"mode", "test"}, {"currency", "INR"}}),
         {razorpay("payment.dispute.lost", "dispute", "'id':'d1','amount_deducted':300,'currency':'INR'"),
          razorpay("settlement.processed", "settlement", "'id':'s1','amount':700,'fees':0")},
         "Test:Assets:Bank 7.00 INR, Test:Assets:p -10.00 INR, Test:Expenses:Disputes 3.00 INR"},
        {"razorpay: a settlement names no currency",
         provider("razorpay"),
         {razorpay("settlement.processed", "settlement", "'id':'s1','amount':700")},
         "",
         1},

        {"adyen: automatic capture, and a refund that fails",
         provider("adyen"),
         {adyen(adyenItem("AUTHORISATION", "P1", 1000)), adyen(adyenItem("CAPTURE", "C1", 1000)),
          adyen(adyenItem("REFUND", "R1", 300)), adyen(adyenItem("REFUND_FAILED", "R1", 300))},
         "Assets:p 10.00 EUR, Income:Sales -10.00 EUR"},
        {"adyen: manual capture in parts, one failing",
         provider("adyen", {{"capture", "manual"}}),
         {adyen(adyenItem("AUTHORISATION", "P1", 1000)), adyen(adyenItem("CAPTURE", "C1", 600)),
          adyen(adyenItem("CAPTURE", "C2", 400)), adyen(adyenItem("CAPTURE_FAILED", "C2", 400))},
         "Assets:p 6.00 EUR, Income:Sales -6.00 EUR"},
        {"adyen: a chargeback, reversed, then a second",
         provider("adyen"),
         {adyen(adyenItem("CHARGEBACK", "D1", 500)), adyen(adyenItem("CHARGEBACK_REVERSED", "D1", 500)),
          adyen(adyenItem("SECOND_CHARGEBACK", "D1", 500))},
         "Assets:p -5.00 EUR, Expenses:Disputes 5.00 EUR"},
        {"adyen: its own decimals, a refusal, and test mode",
         provider("adyen"),
         {adyen(adyenItem("AUTHORISATION", "P1", 50000, "ISK"), "false"),
          adyen(adyenItem("AUTHORISATION", "P2", 900, "EUR", "false"))},
         "Test:Assets:p 500 ISK, Test:Income:Sales -500 ISK"},
        {"adyen: a cancellation",
         provider("adyen"),
         {adyen(adyenItem("AUTHORISATION", "P1", 1000)), adyen(adyenItem("CANCELLATION", "X1", 1000))},
         ""},
        {"adyen: several items",
         provider("adyen"),
         {adyen(adyenItem("AUTHORISATION", "P1", 1) + ',' + adyenItem("AUTHORISATION", "P2", 2))},
         "",
         1},

        {"paddle: a sale less tax and fee, and a refund",
         provider("paddle"),
         {paddle("transaction.paid", sale), paddle("transaction.completed", sale),
          adjustment("a1", "refund", "pending_approval"), adjustment("a1", "refund", "approved")},
         "Assets:p 4.75 USD, Expenses:Fees 0.25 USD, Income:Refunds 5.00 USD, Income:Sales -10.00 USD"},
        {"paddle: a chargeback reversed, and a payout",
         provider("paddle"),
         {adjustment("a1", "chargeback", "approved"), adjustment("a1", "chargeback", "reversed"),
          adjustment("a2", "chargeback_reverse", "approved"),
          paddle("payout.paid", "'id':'po_1','amount':'900'")},
         "Assets:Bank 9.00 USD, Assets:p -9.00 USD"},
        {"paddle: a warning", provider("paddle"), {adjustment("a1", "chargeback_warning", "approved")}, "", 1},

        {"square: the fee comes later",
         provider("square"),
         {square("payment.created", card + "'APPROVED'"), square("payment.updated", card + "'COMPLETED'"),
          square("payment.updated",
                 card + "'COMPLETED','processing_fee':[{'amount_money':{'amount':59,'currency':'USD'}}]"),
          square("refund.updated", part + "'status':'COMPLETED'")},
         "Assets:p 5.41 USD, Expenses:Fees 0.59 USD, Income:Refunds 4.00 USD, Income:Sales -10.00 USD"},
        {"square: a dispute won, and a payout that fails",
         provider("square"),
         {square("dispute.created", part + "'state':'EVIDENCE_REQUIRED'"),
          square("dispute.state.updated", part + "'state':'WON'"),
          square("payout.paid", part + "'status':'PAID'"), square("payout.failed", part + "'status':'FAILED'")},
         ""},
        {"square: a failed refund takes its fee with it",
         provider("square"),
         {square("refund.updated",
                 part +
                     "'status':'COMPLETED','processing_fee':[{'amount_money':{'amount':-9,'currency':'USD'}}]"),
          square("refund.updated", part + "'status':'FAILED'")},
         ""},
        {"square: cash, and a dispute lost in the sandbox",
         provider("square"),
         {square("payment.updated", card + "'COMPLETED','source_type':'CASH'"),
          square("dispute.created", part + "'state':'PROCESSING'", "Sandbox"),
          square("dispute.state.updated", part + "'state':'LOST'", "Sandbox")},
         "Test:Assets:p -4.00 USD, Test:Expenses:Disputes 4.00 USD"},

        {"shopify: only transactions book",
         provider("shopify"),
         {shopify(
              transactions,
              "'id':9007199254740992,'kind':'capture','status':'success','amount':'19.99','currency':'USD'"),
          shopify(transactions,
                  "'id':9007199254740993,'kind':'sale','status':'success','amount':'1.00','currency':'USD'"),
          shopify("orders/paid", "'id':1,'total_price':'19.99','currency':'USD'"),
          shopify(transactions, "'id':2,'kind':'refund','status':'success','amount':'5.00','currency':'USD'")},
         "Assets:p 15.99 USD, Income:Refunds 5.00 USD, Income:Sales -20.99 USD"},
        {"shopify: a gift card",
         provider("shopify"),
         {shopify(
             transactions,
             "'id':1,'kind':'sale','status':'success','amount':'5.00','currency':'USD','gateway':'gift_card'")},
         ""},
        {"shopify: yen in test mode, and a dispute",
         provider("shopify"),
         {shopify(transactions,
                  "'id':1,'kind':'sale','status':'success','amount':'500.00','currency':'JPY','test':true"),
          shopify("disputes/create",
                  "'id':2,'type':'chargeback','status':'needs_response','amount':'5.00','currency':'USD'")},
         "Test:Assets:p 500 JPY, Test:Income:Sales -500 JPY",
         1},
    };
}

Delivery deliverTo(TestLedger& books, Request request, size_t number) {
    const QByteArray key = "evt_" + QByteArray::number(number);
    Headers headers;
    for (const auto& [name, value] : request.headers)
        headers.add(name, value == "@" ? key : value);
    return books.deliver(request.body.replace('@', key), "p", headers);
}

} // namespace

class ProvidersTest : public QObject {
    Q_OBJECT

private slots:
    void everyOrderWithDuplicatesGivesTheSameBooks_data() {
        QTest::addColumn<int>("index");
        for (int index = 0; const Story& story : stories())
            QTest::newRow(story.name) << index++;
    }
    void everyOrderWithDuplicatesGivesTheSameBooks() {
        QFETCH(int, index);
        const Story story = stories().at(size_t(index));
        std::vector<size_t> order(story.events.size());
        std::iota(order.begin(), order.end(), 0);
        for (bool hasOrder = true; hasOrder; hasOrder = std::ranges::next_permutation(order).found) {
            TestLedger books;
            books.write([&](Transaction& transaction) { addSource(transaction, story.source); });
            int held = 0;
            for (const size_t number : order) {
                const Delivery first = deliverTo(books, story.events[number], number);
                const Delivery again = deliverTo(books, story.events[number], number);
                QCOMPARE(again.outcome, Outcome::Duplicate);
                QCOMPARE(again.reply.status, 200);
                QCOMPARE(again.reply.body, first.reply.body);
                held += int(first.outcome == Outcome::Held);
            }
            QCOMPARE(books.balances(), story.balances);
            QCOMPARE(held, story.held);
            QCOMPARE(books.openConcerns().size(), story.held);
            QCOMPARE(books.problems(), "");
        }
    }

    void whatCouldBookWronglyIsHeldOrRefused() {
        TestLedger books;
        books.write([](Transaction& transaction) { addSource(transaction, provider("adyen")); });
        deliverTo(books, adyen(adyenItem("CHARGEBACK", "D1", 1000)), 1);
        VERIFY_HAS(deliverTo(books, adyen(adyenItem("CHARGEBACK_REVERSED", "D1", 400)), 2).cause, "4.00 EUR");
        QCOMPARE(books.balances(), "Assets:p -10.00 EUR, Expenses:Disputes 10.00 EUR");
        const auto toManual = [](Transaction& transaction) {
            changeSource(transaction, provider("adyen", {{"capture", "manual"}}));
        };
        VERIFY_HAS(thrown<Refusal>([&] { books.write(toManual); }), "capture setting");
    }

    void paddleKeepsItsRetainedFeeAndAdyenCancelsByEitherName() {
        const auto claimsIn = [](const char* kind, const Request& request) {
            return senderOf(kind).read(provider(kind), request, {});
        };
        Request refund = adjustment("adj_1", "refund", "approved");
        refund.body.replace(json("'fee':'25'"), json("'fee':'25','retained_fee':'20'"));
        VERIFY_HAS(claimsIn("paddle", refund).meaning(), "0.05 USD, debit Assets:p, credit Expenses:Fees");
        VERIFY_HAS(claimsIn("adyen", adyen(adyenItem("TECHNICAL_CANCEL", "C1", 500))).meaning(),
                   "P1 undone 5.00 EUR");
        VERIFY_HAS(claimsIn("adyen", adyen(adyenItem("VOID_PENDING_REFUND", "C2", 500))).heldBecause,
                   "Check P1");
    }

    void everyTemplateIsSignedVerifiedAndRead() {
        const Instant now = at("2027-01-02T12:00:00Z");
        for (const char* kind : {"razorpay", "adyen", "paddle", "square", "shopify"}) {
            const Source source = provider(kind, {{"public-url", "https://ledger.example/hooks/p"}});
            const Sender& sender = senderOf(kind);
            for (const QString& type : sender.draftTypes()) {
                Request request = sender.compose(
                    source, {type, "evt_1", "m_1", {1999, Currency::of("EUR")}, now, "Café", "m_0"});
                sender.sign(source, request, "abcd", now);
                VERIFY_HAS(thrown<Rejection>([&] { sender.verify(source, request, {"abcd"}, now); }),
                           "nothing was thrown");
                VERIFY_HAS(thrown<Rejection>([&] { sender.verify(source, request, {"abce"}, now); }),
                           "does not match");
                VERIFY_HAS(sender.read(source, request, now).meaning(), "19.99 EUR");
            }
            VERIFY_HAS(thrown<Rejection>([&] { (void)sender.read(source, {.body = "{}"}, now); }),
                       kind == QByteArray("adyen") ? "notificationItems" : "key");
        }
    }
};

const Registered<ProvidersTest> providersTest(__FILE__);

} // namespace hl::test

#include "providers_test.moc"
