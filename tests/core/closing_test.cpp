#include "evidence/export.h"
#include "files/writers.h"
#include "ledger/closing.h"
#include "reports/balances.h"
#include "support/suite.h"
#include "support/test_ledger.h"

namespace hl::test {

class ClosingTest : public QObject {
    Q_OBJECT

    std::optional<TestLedger> m_books;
    const Span m_december = monthNamed("2026-12", Zone());

    Delivery pay(const char* key, const char* amount, const char* day) {
        return m_books->deliver(genericEvent(key, amount, {}, json(fill("'occurred_at':'%1T10:00:00Z'", day))));
    }
    Close close(QDate lastDay = {2026, 12, 31}) {
        return m_books->write(
            [&](Transaction& transaction) { return closePeriod(transaction, lastDay, "Closer", {}); });
    }
    QString report(const char* name, bool isNet = false) {
        const ReportRequest request{{m_books->moment(), m_december.first, m_december.second, isNet},
                                    {"Assets", Currency::of("USD")}};
        QByteArray rows;
        const Facts facts = documentOf(m_books->store(), reportNamed(name), request).read([&](const Row& row) {
            rows += csvLine(row.cells, Zone());
        });
        return rows + factLines(facts);
    }

private slots:
    void init() {
        m_books.emplace();
        pay("nov", "1.00", "2026-11-30");
        pay("dec", "20.00", "2026-12-10");
        pay("wrong", "300.00", "2026-12-30");
        pay("jan", "4000.00", "2027-01-01");
    }
    void cleanup() { QCOMPARE(m_books->problems(), ""); }

    void aClosedPeriodRefusesPeopleAndFlagsWebhooks() {
        const QByteArray head = m_books->moment().hash;
        QCOMPARE(close().head, head);
        VERIFY_HAS(thrown<Refusal>([&] { close(); }), "already closed through 31 Dec 2026");
        VERIFY_HAS(thrown<Refusal>([&] { close({2027, 1, 31}); }), "has not come yet");
        const auto postInDecember = [&](Transaction& transaction) {
            postByHand(transaction, {.postings = typedFlow("A", "B", "1", "USD").postings()},
                       {"tester", "Why", m_december.second});
        };
        VERIFY_HAS(thrown<Refusal>([&] { m_books->write(postInDecember); }), "closed through 31 Dec 2026");
        VERIFY_HAS(thrown<Refusal>([&] {
                       m_books->write([&](Transaction& transaction) {
                           voidEntry(transaction, 2, {"tester", "Why", m_december.second});
                       });
                   }),
                   "closed");
        const EntryId reversal = m_books->voidByHand(3).voidEntry;
        QCOMPARE(m_books->entry(reversal).effectiveAt, m_books->clock);

        QCOMPARE(pay("late", "0.50", "2026-12-31").outcome, Outcome::Posted);
        QVERIFY(m_books->entry(6).isLate && !m_books->entry(2).isLate);
        QCOMPARE(m_books->openConcerns(), QStringList{"late"});

        m_books->write([](Transaction& transaction) { reopenPeriod(transaction, "Opener", "One more"); });
        m_books->write(postInDecember);
        QCOMPARE(m_books->openConcerns(), QStringList());
        QVERIFY(m_books->entry(6).isLate && !m_books->entry(7).isLate);
        VERIFY_HAS(report("closes"), "Opener,6,One more");
    }

    void lateEntriesLeadFromWhatWasClosedToWhatIsKnown() {
        close();
        pay("late", "0.50", "2026-12-31");
        pay("next", "9.00", "2027-01-02");
        m_books->deliver(json(
            "{'event_id':'v','type':'void','occurred_at':'2026-12-20T00:00:00Z','data':{'event_id':'dec'}}"));
        VERIFY_HAS(report("late-entries"), "Assets:shop,USD,321.00,0.50,-20.00,301.50,#5 #7\n");
    }

    void netReportsLeaveOutOnlyPairsInsideThePeriod() {
        m_books->voidByHand(3);
        m_books->write(
            [&](Transaction& transaction) { voidEntry(transaction, 2, {"tester", "Later", m_books->clock}); });
        VERIFY_HAS(report("roll-forward"), "Assets:shop,USD,1.00,320.00,300.00,21.00\n");
        VERIFY_HAS(report("roll-forward", true), "Assets:shop,USD,1.00,20.00,0.00,21.00\n");
        VERIFY_HAS(report("journal"), "Rows: 6\nControl totals, USD: Debit 620.00 · Credit 620.00");
        VERIFY_HAS(report("journal", true), "Rows: 2\nControl totals, USD: Debit 20.00 · Credit 20.00");
        VERIFY_HAS(report("statement", true), "Opening balance: 1.00 USD\nClosing balance: 21.00 USD\nRows: "
                                              "1\nControl totals, USD: Debit 20.00\n");
        VERIFY_HAS(report("trial-balance"), "Assets:shop,USD,21.00,\nIncome:Sales,USD,,21.00\n");
        VERIFY_HAS(report("voids"), ",3,Payment wrong,300.00,USD,A mistake,tester\nReport:");
    }

    void theCutOffListHasBothTimesAndTheLag() {
        VERIFY_HAS(report("cut-off"), "3,\"before, recorded after\",2026-12-30 10:00:00,2027-01-02 12:00:03,3 "
                                      "d 2 h,Payment wrong,300.00,USD,266403");
        VERIFY_HAS(report("cut-off"), "4,after,");
        VERIFY_HAS(report("cut-off"), "Rows: 3\n");
    }
};

const Registered<ClosingTest> closingTest(__FILE__);

} // namespace hl::test

#include "closing_test.moc"
