#include "ledger/closing.h"
#include "ledger/decisions.h"
#include "ledger/setup.h"
#include "reconcile/close_warnings.h"
#include "reconcile/findings_report.h"
#include "reconcile/offers.h"
#include "sim/chance.h"
#include "store/saving.h"
#include "support/suite.h"
#include "support/test_ledger.h"

namespace hl::test {

using namespace std::chrono_literals;

class ReconcileTest : public QObject {
    Q_OBJECT

    std::optional<TestLedger> m_books;
    std::shared_ptr<const ProviderReport> m_report;
    QString m_source;
    int m_events = 0;

    static constexpr const char* history = "id,Type,Source,Amount,Fee,Net,Currency,Created (UTC),Customer "
                                           "Facing Amount,Customer Facing Currency\n";
    static constexpr const char* itemized =
        "balance_transaction_id,created_utc,currency,gross,fee,net,reporting_category\n";

    Outcome stripe(const char* type, int day, const QString& object) {
        const qint64 created = toSeconds(at("2026-12-01T10:00:00Z") + 24h * (day - 1));
        return m_books
            ->deliver(
                json(fill("{'id':'evt_%1','type':'%2','created':%3,'api_version':'2025-09-30','livemode':true,"
                          "'data':{'object':{'created':%3,%4}}}",
                          ++m_events, type, created, object)),
                "stripe")
            .outcome;
    }
    static QString charge(const QString& id, int cents, const char* more = "'currency':'eur'") {
        return fill("'id':'%1','status':'succeeded','captured':true,'amount':%2,'amount_captured':%2,%3", id,
                    cents, more);
    }
    static QString refund(const char* id, int cents, const char* status = "succeeded") {
        return fill("'id':'%1','charge':'ch_1','status':'%3','amount':%2,'currency':'eur'", id, cents, status);
    }
    void read(const QByteArray& csv, const char* source = "stripe", const FileHints& hints = {}) {
        m_source = source;
        saveFile(m_books->folder.filePath("report.csv"), csv);
        m_report = std::make_shared<const ProviderReport>(
            readProviderReport(m_books->folder.filePath("report.csv"), this->source(), hints, Zone()));
    }
    Source source() { return sourceNamed(m_books->store(), m_source); }
    Reconciliation compare() { return reconcile(m_books->store(), source(), m_report, m_books->moment()); }
    // Every finding, and whatever of the gap is unexplained.
    QString findings() {
        const Reconciliation result = compare();
        QStringList words;
        for (const Finding& finding : result.findings)
            words << asText(finding.id) + u' ' + findingBadge(finding.state).word;
        for (const Row& row : gapTable(result).rows)
            if (std::holds_alternative<Badge>(row.cells[0]) && std::get<Money>(row.cells[2]).minor != 0)
                words << "unexplained " + std::get<Money>(row.cells[2]).withCode();
        return words.join(", ");
    }
    BookedOffers bookAll(const ProviderBalances& stated = {}) {
        using enum Offer::Kind;
        return m_books->write([&, from = source()](Transaction& transaction) {
            return bookOffers(transaction, from, m_report, stated, {Opening, Missing, Fees, Conversions},
                              "tester");
        });
    }

private slots:
    void init() { m_books.emplace(); }
    void cleanup() { QCOMPARE(m_books->problems(), ""); }

    void eachKindOfDifferenceIsNamedAndTheGapIsExplained() {
        stripe("charge.succeeded", 1, charge("ch_1", 1000));
        stripe("charge.succeeded", 2, charge("ch_2", 1000));
        stripe("charge.succeeded", 2, charge("ch_4", 700));
        stripe("charge.succeeded", 3, charge("ch_5", 1000, "'currency':'usd'"));
        stripe("charge.succeeded", -9, charge("ch_6", 500));
        stripe("charge.succeeded", 9, charge("ch_after", 500));
        read(history + QByteArray("txn_1,charge,ch_1,10.00,0.40,9.60,eur,2026-12-01 10:00,,\n"
                                  "txn_3,charge,ch_3,10.00,0.40,9.60,eur,2026-12-02 10:00,,\n"
                                  "txn_4,charge,ch_4,7.50,0,7.50,eur,2026-12-02 10:00,,\n"
                                  "txn_5,charge,ch_5,9.20,0.39,8.81,eur,2026-12-03 10:00,10.00,usd\n"
                                  "txn_6,charge,ch_6,5.00,0,5.00,eur,2026-12-03 11:00,,\n"));
        QCOMPARE(findings(), "ch_3 missing in ledger, ch_2 missing in report, ch_4 amount differs, ch_5 "
                             "converted, ch_1 matched, ch_6 matched");
        QCOMPARE(compare().differences(), 3);
        QCOMPARE(m_books->moment().tally.entries, 6);
    }

    void theItemizedExportIsMatchedByBalanceTransaction() {
        stripe("charge.succeeded", 1, charge("ch_1", 1000));
        stripe("charge.updated", 1, charge("ch_1", 1000, "'currency':'eur','balance_transaction':'txn_1'"));
        stripe("charge.succeeded", 1, charge("ch_2", 1000, "'currency':'eur','balance_transaction':'txn_2'"));
        stripe("charge.succeeded", 2, charge("ch_old", 333));
        stripe("refund.created", 2, refund("re_1", 200));
        stripe("refund.updated", 2, refund("re_1", 200) + ",'balance_transaction':'txn_r'");
        stripe("payout.paid", 2, "'id':'po_1','amount':500,'currency':'eur'");
        read(itemized + QByteArray("txn_1,2026-12-01 10:00:00,eur,10.00,0.40,9.60,charge\ntxn_3,2026-12-01 "
                                   "10:00:01,eur,10.00,0.40,9.60,charge\n"
                                   "txn_o,2026-12-02 10:00:00,eur,3.33,0,3.33,charge\ntxn_r,2026-12-02 "
                                   "10:00:01,eur,-2.50,0,-2.50,refund\n"));
        QCOMPARE(findings(), "txn_3 missing in ledger, ch_2 missing in report, re_1 amount differs, ch_1 "
                             "matched, ch_old matched, po_1 not covered");
        QCOMPARE(bookAll().entries, 2); // The fees, and not the payment that has no movement id.
        QCOMPARE(stripe("charge.succeeded", 1,
                        charge("ch_3", 1000, "'currency':'eur','balance_transaction':'txn_3'")),
                 Outcome::Posted);
        QCOMPARE(bookAll().entries, 0);
        QCOMPARE(compare().unbookedFees(), 0);
    }

    void aLedgerCanStartFromAReportAndLateWebhooksBookNothing() {
        read(history + QByteArray("txn_1,charge,ch_1,100.00,2.00,98.00,eur,2026-12-01 10:00,,\n"
                                  "txn_2,payment,py_2,9.20,0.39,8.81,eur,2026-12-01 10:00,10.00,usd\n"
                                  "txn_3,refund,re_1,-20.00,0,-20.00,eur,2026-12-02 10:00,,\n"
                                  "txn_4,adjustment,dp_1,-30.00,15.00,-45.00,eur,2026-12-03 10:00,,\n"
                                  "txn_5,stripe_fee,,-1.20,0,-1.20,eur,2026-12-03 11:00,,\n"
                                  "txn_6,reserved_funds,,-5.00,0,-5.00,eur,2026-12-03 12:00,,\n"
                                  "txn_7,payout,po_1,-50.00,0,-50.00,eur,2026-12-04 10:00,,\n"
                                  "txn_8,payout,po_2,-7.00,0,-7.00,eur,2026-12-04 10:00,,\n"
                                  "txn_9,payout_failure,po_2,7.00,0,7.00,eur,2026-12-05 10:00,,\n"));
        const ProviderBalances stated{ProviderBalances::parse("500", *m_report),
                                      ProviderBalances::parse("485,61 EUR", *m_report)};
        QVERIFY(!tieOut(compare(), stated).agrees);
        QCOMPARE(bookAll(stated).entries, 14);
        QCOMPARE(bookAll(stated).entries, 0);
        QCOMPARE(compare().differences(), 0);
        QVERIFY(tieOut(compare(), stated).agrees);
        const QString balances = m_books->balances();
        VERIFY_HAS(balances, "Assets:stripe 485.61 EUR");

        stripe("charge.refunded", 2, charge("ch_1", 10000, "'currency':'eur','amount_refunded':2000"));
        stripe("refund.created", 2, refund("re_1", 2000));
        stripe("charge.succeeded", 1, charge("ch_1", 10000));
        stripe("charge.succeeded", 1, charge("py_2", 1000, "'currency':'usd'"));
        stripe("charge.dispute.funds_withdrawn", 3,
               "'id':'dp_1','currency':'eur','balance_transactions':[{'id':'txn_4','amount':-3000,'fee':1500,'"
               "currency':'eur'}]");
        stripe("payout.paid", 4, "'id':'po_1','amount':5000,'currency':'eur'");
        stripe("payout.paid", 4, "'id':'po_2','amount':700,'currency':'eur'");
        stripe("payout.failed", 5, "'id':'po_2','amount':700,'currency':'eur'");
        QCOMPARE(m_books->balances(), balances);
        QCOMPARE(m_books->moment().tally.entries, 14);
        QCOMPARE(m_books->openConcerns(), QStringList());
        QCOMPARE(stripe("refund.created", 2, refund("re_2", 2000)), Outcome::Posted);
    }

    void aLateWebhookThatDisagreesWithTheReportIsHeld() {
        read("id,amount,currency,date\nevt_1,19.00,USD,2026-12-05\nevt_2,5.00,USD,2026-12-05\nevt_3,-4.00,USD,"
             "2026-12-05\n",
             "shop");
        QCOMPARE(bookAll().entries, 2);
        VERIFY_HAS(m_books->deliver(genericEvent("evt_1", "19.99")).cause,
                   "booked it from a report in entry 1");
        QCOMPARE(m_books->deliver(genericEvent("evt_2", "5.00")).outcome, Outcome::Noted);
        QCOMPARE(m_books->balances(), "Assets:shop 24.00 USD, Income:Sales -24.00 USD");
    }

    void refundsThatOnlyARunningTotalShowedAreMatchedAndNeverBookedAgain() {
        stripe("charge.succeeded", 1, charge("ch_1", 10000));
        stripe("charge.refunded", 2, charge("ch_1", 10000, "'currency':'eur','amount_refunded':3000"));
        const QByteArray paid = history + QByteArray("txn_1,charge,ch_1,100.00,0,0,eur,2026-12-01 10:00,,\n");
        read(paid + "txn_2,refund,ch_1,-20.00,0,0,eur,2026-12-02 "
                    "09:00,,\ntxn_3,refund,ch_1,-10.00,0,0,eur,2026-12-02 10:00,,\n");
        QCOMPARE(compare().differences(), 0);
        read(paid + "txn_2,refund,re_1,-30.00,0,0,eur,2026-12-02 10:00,,\n");
        QCOMPARE(findings(), "ch_1 matched, re_1 matched");
        read(paid + "txn_2,refund,re_1,-20.00,0,0,eur,2026-12-02 "
                    "09:00,,\ntxn_3,refund,re_2,-10.00,0,0,eur,2026-12-02 10:00,,\n");
        QCOMPARE(bookAll().entries, 0);
    }

    void anUncapturedPartAndAPayoutInTransitAreNoDifferences() {
        stripe("charge.succeeded", 1, charge("ch_1", 6000));
        stripe("payout.paid", 2, "'id':'po_1','amount':500,'currency':'eur'");
        read(itemized + QByteArray("txn_1,2026-12-01 10:00:00,eur,60.00,0,0,charge\ntxn_2,2026-12-02 "
                                   "10:00:00,eur,-1.00,0,0,fee\n"));
        bookAll();
        QVERIFY(tieOut(compare(), {{}, ProviderBalances::parse("59.00", *m_report)}).agrees);
        QVERIFY(!tieOut(compare(), {{}, ProviderBalances::parse("59.01", *m_report)}).agrees);
        read(history + QByteArray("txn_1,charge,ch_1,100.00,0,0,eur,2026-12-01 "
                                  "10:00,,\ntxn_3,refund,re_1,-40.00,0,0,eur,2026-12-01 11:00,,\n"));
        QCOMPARE(findings(), "ch_1 matched");
        read("payout_id,balance_transaction_id,effective_at_utc,currency,gross,reporting_category\n"
             "po_1,txn_4,2026-12-02 10:00,eur,5.00,payout\npo_0,txn_5,2026-12-02 "
             "11:00,eur,-2.00,payout_reversal\n");
        VERIFY_HAS(findings(), "po_1 matched");
    }

    void whatIsBookedUnderAnotherNameIsNotBookedAgain() {
        const QByteArray inDecember = json("'occurred_at':'2026-12-05T10:00:00Z'");
        m_books->deliver(genericEvent("a", "100.00", {}, inDecember));
        m_books->deliver(genericEvent("f", "3.00", {}, inDecember + json(",'type':'fee'")));
        m_books->write([](Transaction& transaction) {
            postByHand(transaction,
                       {.postings = typedFlow("Assets:shop", "Income:Sales", "50", "USD").postings()},
                       {"tester", "Lost", at("2026-12-05T09:00:00Z")});
        });
        read("id,amount,fee,currency,date\na,100,3,USD,2026-12-05\nb,50,0,USD,2026-12-05\nc,40,0,USD,2026-12-"
             "05\n",
             "shop");
        QCOMPARE(bookAll().entries, 1);
        m_books->deliver(genericEvent("b", "50.00", {}, inDecember));
        for (const char* key : {"c", "d"})
            m_books->deliver(genericEvent(key, "40.00", json("'movement_id':'order 2'"), inDecember));
        QCOMPARE(m_books->balances(),
                 "Assets:shop 187.00 USD, Expenses:Fees 3.00 USD, Income:Sales -190.00 USD");

        read(history + QByteArray("txn_1,refund,re_1,-10.00,0,0,eur,2026-12-02 09:00,,\n"));
        bookAll();
        QCOMPARE(stripe("charge.refunded", 2, charge("ch_1", 10000, "'currency':'eur','amount_refunded':3000")),
                 Outcome::Held);
    }

    void aCorrectionToAClosedMonthCountsInTheNextOnesOpening() {
        stripe("charge.succeeded", 1, charge("ch_1", 10000));
        stripe("charge.succeeded", 33, charge("ch_2", 500));
        m_books->write([](Transaction& transaction) {
            closePeriod(transaction, {2026, 12, 31}, "tester", {});
            correctEntry(transaction, 1, typedFlow("Assets:stripe", "Income:Sales", "110", "EUR").postings(),
                         {}, {"tester", "A typo", {}});
        });
        read(history + QByteArray("txn_2,charge,ch_2,5.00,0,0,eur,2027-01-02 10:00,,\n"));
        QCOMPARE(compare().differences(), 0);
        QVERIFY(tieOut(compare(),
                       {ProviderBalances::parse("110", *m_report), ProviderBalances::parse("115", *m_report)})
                    .agrees);
    }

    void theLedgerItselfIsNeverOpenedAsAReport() {
        for (const char* part : {"", "-shm"})
            VERIFY_HAS(thrown<BadInput>([&] { reportColumnsOf(m_books->path() + part, {}); }),
                       "the ledger itself");
    }

    void anyMixOfLostWebhooksEndsInTheReportsBalance() {
        for (quint64 seed = 1; seed <= 12; ++seed) {
            m_books.emplace();
            Chance chance(seed);
            QByteArray csv = history;
            std::vector<std::function<void()>> late;
            qint64 net = 0;
            for (int number = 0; number < 12; ++number) {
                const int day = int(chance.between(1, 9));
                const int euros = int(chance.between(1, 3)) * 10;
                csv += fill("txn_%1,charge,ch_%1,%2.00,0.50,0,eur,2026-12-0%3 10:00,,\n", number, euros, day)
                           .toUtf8();
                net += (euros * 100) - 50;
                late.emplace_back(
                    [=, this] { stripe("charge.succeeded", day, charge(fill("ch_%1", number), euros * 100)); });
                if (chance.percent(60))
                    late.back()();
            }
            read(csv);
            QVERIFY(!findings().contains("unexplained"));
            bookAll();
            std::ranges::for_each(late, [](const auto& send) { send(); });
            VERIFY_HAS(m_books->balances(),
                       fill("Assets:stripe %1 EUR", Money{net, Currency::of("EUR")}.plain()));
            QCOMPARE(compare().matched(), 12);
        }
    }

    void bookingManyRowsSeesItsOwnEntries() {
        QByteArray csv = history;
        for (int number = 0; number < 200; ++number) {
            csv += fill("txn_%1,charge,ch_%1,10.00,0.50,0,eur,2026-12-01 10:00,,\n", number).toUtf8();
            if (number > 0)
                stripe("charge.succeeded", 1, charge(fill("ch_%1", number), 1000));
        }
        read(csv);
        QCOMPARE(bookAll().entries, 201);
    }

    void aReportAsPeopleSaveItGivesTheSameRows_data() {
        QTest::addColumn<QByteArray>("csv");
        QTest::newRow("plain") << QByteArray(
            "id,amount,currency,date\na,1234.50,EUR,2026-12-03\nb,-20.00,EUR,2026-12-15\n");
        QTest::newRow("German") << QByteArray(
            "\xEF\xBB\xBFUmsatz "
            "Dezember;;;\r\n\r\nID;Amount;Currency;Date\r\na;1.234,50;eur;03.12.2026\r\n;;;\r\nb;-20,00;eur;15."
            "12.2026\r\nTotal;1.214,50;;\r\n");
        QTest::newRow("American") << QByteArray(
            "Date\tCurrency\tAmount\tId\n12/3/26\tEUR\t\"€1,234.50\"\ta\n12/15/26\tEUR\t(20.00)\tb\n");
        QTest::newRow("by type") << QByteArray("id,type,amount,currency,Created (UTC)\nb,Refund,20,EUR,15 Dec "
                                               "2026 12:00\na,Sale,1234.5,EUR,\"Dec 3, 2026 12:00 pm\"\n");
    }
    void aReportAsPeopleSaveItGivesTheSameRows() {
        QFETCH(QByteArray, csv);
        read(csv, "shop");
        QStringList rows;
        for (const ReportRow& row : m_report->rows)
            rows << fill("%1 %2 %3", row.movement, row.gross.plain(), toRfc3339(row.at).left(16));
        QCOMPARE(rows.join(", "), "a 1234.50 2026-12-03T12:00, b -20.00 2026-12-15T12:00");
    }

    void whatIsAmbiguousOrBrokenIsNamed() {
        for (const auto& [rows, cause] : {std::pair("a,1,EUR,03/04/2026", "--date-order"),
                                          {"a,1,EUR,2026-12-01 10:00", "--input-zone"},
                                          {"a,,EUR,2026-12-01", "Line 2: amount is empty"},
                                          {"a,1,50,EUR,2026-12-01", "5 cells"},
                                          {"a,\"1,234\",EUR,2026-12-01", "thousands or decimals"},
                                          {"1.2E+17,1,EUR,2026-12-01", "rounded"},
                                          {"a,1,EUR,", "not a date"},
                                          {"", "no rows"}})
            VERIFY_HAS(thrown<BadInput>(
                           [&, text = rows] { read(QByteArray("id,amount,currency,date\n") + text, "shop"); }),
                       cause);
        VERIFY_HAS(thrown<BadInput>([&] { read("id,Betrag,currency,date\na,1,EUR,2026-12-01"); }),
                   "--column amount=NAME");
        read("id,Betrag,currency,date\na,1,EUR,2026-12-01", "shop", {{{"amount", "betrag"}}, {}});
        QCOMPARE(m_report->rows.front().gross.minor, 100);
    }

    void closingWarnsOfWhatIsUnfinishedAndThenStopsBooking() {
        stripe("charge.succeeded", 1, charge("ch_1", 1000, "'currency':'eur','balance_transaction':'txn_1'"));
        m_books->deliver(genericEvent("odd", "1.234"));
        const auto warnings = [&] {
            return warningsBeforeClosing(m_books->store(), {2026, 12, 31}, m_books->moment()).join(u'\n');
        };
        VERIFY_HAS(
            warnings(),
            "Held events, which are not in the books: 1. See Needs attention.\nstripe has not been reconciled, "
            "so its fees are unbooked");
        read(itemized + QByteArray("txn_1,2026-12-01 10:00:00,eur,10.00,0.40,9.60,charge\n"));
        const auto tieTo = [&](const char* closing) {
            m_books->write(
                [record = recordOf(compare(), {{}, ProviderBalances::parse(closing, *m_report)}, "tester")](
                    Transaction& transaction) { appendReconciliation(transaction, record); });
            return warnings();
        };
        VERIFY_HAS(tieTo(""), "report.csv has not been tied out");
        VERIFY_HAS(tieTo("99"), "stripe does not tie out to the provider's closing balance of 99.00 EUR.");
        QVERIFY(!tieTo("10").contains("closing balance"));
        VERIFY_HAS(warnings(), "Unbooked fees in report.csv: 1.\nreport.csv has no payouts");
        m_books->write(
            [](Transaction& transaction) { closePeriod(transaction, {2026, 12, 31}, "tester", {}); });
        QCOMPARE(bookAll().inClosedPeriod, 1);
        QCOMPARE(m_books->moment().tally.entries, 1);
    }
};

const Registered<ReconcileTest> reconcileTest(__FILE__);

} // namespace hl::test

#include "reconcile_test.moc"
