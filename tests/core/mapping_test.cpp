#include "ledger/decisions.h"
#include "ledger/setup.h"
#include "senders/mapping.h"
#include "support/suite.h"
#include "support/test_ledger.h"

namespace hl::test {

class MappingTest : public QObject {
    Q_OBJECT

    static Source wallet(const QString& types) {
        return {
            .name = "wallet",
            .kind = "custom",
            .isSigned = false,
            .mapping = json(fill(
                "{'key':'/id','type':'/what','amount':'/cents','unit':'minor','currency':'USD','types':{%1}}",
                types))};
    }
    static QByteArray event(const char* id, const char* what, const char* rest = "'cents':250,'user':'ann'") {
        return json(fill("{'id':'%1','what':'%2',%3}", id, what, rest));
    }

private slots:
    void anAccountMayHoldAField() {
        TestLedger books;
        books.write([](Transaction& transaction) {
            addSource(transaction,
                      wallet("'topup':{'debit':'Assets:Bank','credit':'Liabilities:Wallets:{/user}'}"));
        });
        QCOMPARE(books.deliver(event("1", "topup"), "wallet").outcome, Outcome::Posted);
        QCOMPARE(books.deliver(event("1", "topup"), "wallet").outcome, Outcome::Duplicate);
        QCOMPARE(books.deliver(event("1", "topup", "'cents':250,'user':'bob'"), "wallet").outcome,
                 Outcome::Mismatch);
        VERIFY_HAS(books.deliver(event("2", "topup", "'user':'ann'"), "wallet").cause, "nothing at /cents");
        VERIFY_HAS(books.deliver(event("3", "topup", "'cents':1"), "wallet").cause, "nothing at /user");
        QCOMPARE(books.deliver(event("", "topup"), "wallet").outcome, Outcome::Rejected);
        QCOMPARE(books.balances(), "Assets:Bank 2.50 USD, Liabilities:Wallets:ann -2.50 USD");
    }

    void eventsFromBeforeAMappingAreRunAgainAndRecordedNow() {
        TestLedger books;
        books.write([](Transaction& transaction) { addSource(transaction, wallet({})); });
        QCOMPARE(books.deliver(event("1", "sale"), "wallet").outcome, Outcome::Noted);
        const Instant before = books.clock;
        books.write([](Transaction& transaction) { changeSource(transaction, wallet("'sale':'payment'")); });
        const auto rerun = [](Transaction& transaction) {
            return rerunSource(transaction, "wallet", "tester").entries;
        };
        QCOMPARE(books.write(rerun), 1);
        QCOMPARE(books.write(rerun), 0);
        QCOMPARE(books.deliver(event("1", "sale"), "wallet").outcome, Outcome::Duplicate);
        QCOMPARE(books.balances(), "Assets:wallet 2.50 USD, Income:Sales -2.50 USD");
        QCOMPARE(books.balances(before), "");
        QCOMPARE(books.problems(), "");
    }

    void aCloudEventIsKeyedBySourceAndId() {
        TestLedger books;
        const Source source{
            .name = "bus",
            .kind = "custom",
            .isSigned = false,
            .mapping = json(
                "{'key':['header:ce-source','header:ce-id'],'type':'header:ce-type','time':'header:ce-time',"
                "'amount':'/total','unit':'major','currency':'/currency','types':{'paid':'payment'}}")};
        books.write([&](Transaction& transaction) { addSource(transaction, source); });
        for (const char* from : {"/north", "/south", "%2Fnorth"})
            books.deliver(json("{'total':0.10,'currency':'eur'}"), "bus",
                          {{"CE-Source", from},
                           {"ce-id", "1"},
                           {"ce-type", "paid"},
                           {"ce-time", "2026-12-01T10:00:00Z"}});
        QCOMPARE(books.balances(), "Assets:bus 0.20 EUR, Income:Sales -0.20 EUR");
        QCOMPARE(books.entry(1).effectiveAt, at("2026-12-01T10:00:00Z"));
    }

    void aSchemeChecksAnHmacOfTheBody() {
        const Source source{.kind = "custom",
                            .mapping =
                                json("{'key':'/id','signature':{'header':'X-Signature','prefix':'sha256='}}")};
        // RFC 4231, test case 2.
        const Request request{
            .headers = {{"x-signature",
                         "sha256=5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"}},
            .body = "what do ya want for nothing?"};
        VERIFY_HAS(thrown<Rejection>([&] { customSender().verify(source, request, {"Jefe"}, {}); }),
                   "nothing was thrown");
        VERIFY_HAS(thrown<Rejection>([&] { customSender().verify(source, request, {"Jeff"}, {}); }),
                   "does not match");
    }

    void aMistakeInAMappingIsNamed() {
        for (const auto& [text, named] :
             {std::pair("{'key':'id'}", "JSON pointer"),
              {"{'key':'/id','movement':'order'}", "movement"},
              {"{'key':'/id','amout':'/a'}", "amout"},
              {"{'key':'/id','amount':'/a','currency':'USD','types':{'*':'payment'}}", "unit"},
              {"{'key':'header:Authorization'}", "credential"}})
            VERIFY_HAS(thrown<BadInput>([mapping = json(text)] { Mapping::parse(mapping); }), named);
    }

    void aRenameAppliesFromThenOn() {
        TestLedger books;
        books.deliver(genericEvent("1", "1.00"));
        books.write([](Transaction& transaction) {
            changeSource(transaction, {.name = "shop",
                                       .kind = "generic",
                                       .isSigned = false,
                                       .accounts = Source::parseAccounts({"Income:Sales=Income:Web"})});
        });
        QCOMPARE(books.deliver(genericEvent("1", "1.00")).outcome, Outcome::Duplicate);
        books.deliver(genericEvent("2", "2.00"));
        QCOMPARE(books.balances(), "Assets:shop 3.00 USD, Income:Sales -1.00 USD, Income:Web -2.00 USD");
        books.voidByHand(1);
        QCOMPARE(books.balances(), "Assets:shop 2.00 USD, Income:Web -2.00 USD");
    }
};

const Registered<MappingTest> mappingTest(__FILE__);

} // namespace hl::test

#include "mapping_test.moc"
