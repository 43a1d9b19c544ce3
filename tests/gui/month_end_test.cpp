#include "sim/sample.h"
#include "support/driver.h"
#include "support/programs.h"
#include "support/test_ledger.h"

#include <QAction>

namespace hl::test {

class MonthEndTest : public QObject {
    Q_OBJECT

    static void step(Driver& user, int number) {
        auto* tabs = user.find<QTabBar>("monthEndSteps");
        QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(number - 1).center());
    }
    static void saveAs(Driver& user, const QString& path) {
        user.type("exportPath", path, true);
        TRY_HAS(Driver::text("bannerText"), "Saved " + path);
        QTRY_VERIFY(Driver::visible("exportPath") == nullptr);
    }

private slots:
    void theSampleMonthIsReconciledClosedAndHandedOver() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("sample.ledger");
        createSample(path, Zone("Europe/Berlin"), systemNow());
        Driver user(path);
        user.showPane("Month end");
        user.click("chooseReport");
        TRY_HAS(Driver::text("reportPreview"), "charge ch_");
        user.click("submit");
        TRY_HAS(user.rows("findings", 1), "missing in ledger");
        TRY_HAS(user.rows("findings", 2), "converted");
        user.clickCell("findings", "missing in ledger");
        QTRY_COMPARE(Driver::text("traceTitle"), "Trace");
        step(user, 3);
        TRY_HAS(Driver::text("closeWarnings"), "Unbooked fees in sample-stripe.csv");

        step(user, 2);
        QFile report(sampleReportOf(path));
        QVERIFY(report.open(QFile::ReadOnly));
        user.type("closing", asText(report.readLine()).section("balance: ", 1).section(u'"', 0, 0), true);
        TRY_HAS(user.rows("tieOut"), "Provider's closing");
        TRY_HAS(Driver::text("tieVerdict"), "does not tie out");
        user.click("bookFromReport");
        user.click("submit");
        TRY_HAS(Driver::text("tieVerdict"), "= the provider's closing balance");
        step(user, 1); // The selected first row now holds the conversion, and the trace must follow it.
        TRY_HAS(Driver::text("traceTitle"), "Entry");

        step(user, 3);
        QTRY_VERIFY(!Driver::text("closeWarnings").contains("Unbooked fees"));
        user.click("closeBooks");
        TRY_HAS(Driver::text("closeState"), "Closed through");
        const QString lastMonth = QDate::currentDate().addMonths(-1).toString("yyyy-MM");
        QCOMPARE(
            post(Serve(path).url("till"),
                 genericEvent("late", "7.77", {}, json(fill("'occurred_at':'%1-27T12:00:00Z'", lastMonth))))
                .status,
            200);
        user.click("lateEntries");
        TRY_HAS(user.rows("late-entries report"), "Assets:till|USD|0.00|7.77|0.00|7.77");
        user.click("export");
        saveAs(user, folder.filePath("late.xlsx"));

        user.showPane("Month end");
        step(user, 4);
        user.click("savePack");
        saveAs(user, folder.filePath("pack"));
        QCOMPARE(cli({"verify", folder.filePath("pack")}).status, 0);
        user.click("saveCopy");
        saveAs(user, folder.filePath("copy.ledger"));
        user.click("verify");
        TRY_HAS(Driver::text("verifyResult"), "OK. Every record");
    }

    void verifyNamesTheFirstBadEntry() {
        TestLedger books;
        for (const char* key : {"1", "2", "3"})
            books.deliver(genericEvent(key));
        books.store().run("DROP TRIGGER entry_guards_update");
        books.store().run("UPDATE entry SET description = 'Other' WHERE id > 1");
        Driver user(books.path(), true);
        user.session();
        user.window.findChild<QAction*>("verifyLedger")->trigger();
        QTRY_VERIFY(Driver::text("verifyResult").startsWith("Record 3 (entry 2,"));
    }
};

const Registered<MonthEndTest> monthEndTest(__FILE__);

} // namespace hl::test

#include "month_end_test.moc"
