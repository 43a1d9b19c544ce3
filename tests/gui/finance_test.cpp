#include "gui/balances/balance_chart.h"
#include "support/driver.h"
#include "support/test_ledger.h"

#include <QCalendarWidget>
#include <QClipboard>
#include <QDir>
#include <QMenu>
#include <QMimeData>

namespace hl::test {

using namespace std::chrono_literals;

// What someone in finance does with the window.
class FinanceTest : public QObject {
    Q_OBJECT

private slots:
    void findingWhyTheFigureAt1402IsDifferentToday() {
        Driver user;
        user.click("openSample");
        TRY_HAS(Driver::text("nature"), "Sample");
        user.type("knownAt", "yesterday 14:02", true);
        TRY_HAS(Driver::text("timeState"), "past");
        TRY_HAS(Driver::text("timeCaption"), "Europe/Berlin");
        TRY_HAS(Driver::text("balancesCaption"), "agree");
        user.clickCell("balances", "stripe|");
        TRY_HAS(user.rows("traceSteps"), "1,250.00 EUR");
        QTRY_COMPARE(std::ranges::count_if(user.find<gui::BalanceChart>("chart")->points(),
                                           [](const auto& point) { return point.beforeVoid.has_value(); }),
                     1);

        user.showPane("Changes");
        user.clickCell("changes", "|−1,250.00|", 5);
        QTRY_COMPARE(user.rows("changedEntries").count(u'\n'), 0);
        user.clickCell("changedEntries", "A staff test");
        TRY_HAS(user.rows("traceSteps"), "Duplicate stopped");
        user.clickCell("changes", "|−1,250.00|", 4);
        TRY_HAS(user.rows("changedEntries"), "11:15:00");

        user.showPane("Journal");
        user.type("amountFilter", "1250");
        QTRY_COMPARE(user.rows("journal").section(u'|', 6), "1,250.00|EUR|posted");
        user.click("live");
        TRY_HAS(user.rows("journal"), "voided by");
        user.clickCell("journal", "|voids ");
        user.clickCell("traceSteps", "1,250.00 EUR");
        TRY_HAS(Driver::text("traceBadge"), "voided by");
        user.clickCell("traceSteps", "arrived");
        TRY_HAS(Driver::text("requestText"), "\"amount\": 125000");

        user.click("bookmark");
        TRY_HAS(Driver::text("knownAt"), "14:02:00");
    }

    void decidingWhatNeedsAttentionThenResettingTheSample() {
        Driver user;
        user.click("openSample");
        user.showPane("Needs attention");
        user.clickCell("attention", "|held|");
        user.click("retry");
        TRY_HAS(Driver::text("bannerText"), "still needs attention");
        user.click("dismiss");
        user.type("reason", "Asked the bank", true);
        QTRY_VERIFY(!user.rows("attention").contains("|held|"));
        user.clickCell("attention", "|mismatch|");
        TRY_HAS(Driver::text("traceBadge"), "mismatch");
        user.click("postForItem");
        QCOMPARE(Driver::text("amount"), "81.00");
        user.type("reason", "A second sale", true);
        QTRY_VERIFY(!user.rows("attention").contains("|mismatch|"));
        user.clickCell("attention", "|dead message|");
        TRY_HAS(Driver::text("traceBadge"), "dead");
        user.click("retry");
        TRY_HAS(Driver::text("emptyTitle"), "Nothing needs attention");
        QTRY_COMPARE(user.session().view().latest.tally.dead, 0);
        user.click("showDecided");
        TRY_HAS(user.rows("attention"), "Asked the bank");

        user.click("resetSample");
        QTest::qWait(10);
        QCOMPARE(user.session().view().latest.tally.openConcerns(), 3);
    }

    void voidingCorrectingAndPostingByHand() {
        TestLedger books(systemNow() - 1h);
        books.deliver(genericEvent("a", "50", R"("description":"<b>=Order</b>")",
                                   R"("occurred_at":"2026-11-30T10:00:00Z")"));
        books.deliver(genericEvent("b", "20"));
        Driver user(books.path());
        user.showPane("Journal");
        user.clickCell("journal", "Order");
        TRY_HAS(Driver::text("traceSummary"), "<b>=Order</b>");
        QCOMPARE(user.find<QLabel>("traceSummary")->textFormat(), Qt::PlainText);
        user.click("void");
        VERIFY_HAS(Driver::text("previewMonth"), "November 2026");
        QCOMPARE(Driver::text("previewAmounts"), "−50.00 USD\n+50.00 USD");
        user.click("submit");
        TRY_HAS(Driver::text("error"), "reason");
        user.type("reason", "Wrong customer", true);
        TRY_HAS(user.rows("journal"), "voided by 3");

        user.clickCell("journal", "|20.00|");
        TRY_HAS(Driver::text("traceTitle"), "Entry 2");
        user.click("correct");
        user.type("amount", "25");
        user.type("reason", "Typo", true);
        TRY_HAS(user.rows("journal"), "replaces 2");

        user.click("postByHand");
        for (const auto& [field, text] : {std::pair("amount", "1,5"),
                                          {"currency", "usd"},
                                          {"debit", "Expenses:Fees"},
                                          {"credit", "Assets:shop"},
                                          {"reason", "Bank fee"}})
            user.type(field, text);
        QWidget* submit = user.find("submit");
        QTest::mouseClick(submit, Qt::LeftButton);
        QTest::mouseDClick(submit, Qt::LeftButton);
        TRY_HAS(Driver::text("bannerText"), "Posted entry 6");
        QTest::qWait(100);
        QCOMPARE(books.balances(), "Assets:shop 23.50 USD, Expenses:Fees 1.50 USD, Income:Sales -25.00 USD");

        user.choose("voidedFilter", "Without");
        QTRY_COMPARE(user.rows("journal").count(u'\n'), 1);
        user.type("search", "no such text");
        user.click("emptyAction");
        QTRY_COMPARE(user.rows("journal").count(u'\n'), 5);
        QWidget* table = user.find("journal");
        table->window()->activateWindow();
        table->setFocus();
        QTRY_VERIFY(table->hasFocus());
        QTest::keyClick(table, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClick(table, Qt::Key_C, Qt::ControlModifier);
        TRY_HAS(QGuiApplication::clipboard()->text(),
                "\t2026-11-30 10:00:00\t<b>=Order</b>\tAssets:shop\tIncome:Sales\t50.00\tUSD\tvoided by 3\n");
    }

    void bothTimesDriveTheBalancesAndTheStatement() {
        TestLedger books(at("2026-10-25T00:10:00Z"), Zone("Europe/London"));
        books.deliver(genericEvent("a", "10"));
        books.deliver(genericEvent("a", "10"));
        books.clock += 1h;
        books.deliver(genericEvent("b", "5", {}, R"("occurred_at":"2026-10-01T10:00:00Z")"));
        books.clock += 1h;
        books.deliver(genericEvent("c", "1"));
        Driver user(books.path());
        TRY_HAS(user.rows("balances"), "shop|16.00\n");
        user.click("everyCopy");
        TRY_HAS(user.rows("balances"), "shop|16.00|26.00\n");
        user.click("everyCopy");

        for (const auto& [choice, line] :
             {std::pair(1, "shop|10.00|16.00|6.00"), {2, "shop|15.00|16.00|1.00"}}) {
            user.type("knownAt", "2026-10-25 01:30", true);
            auto* menu = user.find<QMenu>("readings");
            QTest::mouseClick(menu, Qt::LeftButton, {},
                              menu->actionGeometry(menu->actions().at(choice)).center());
            TRY_HAS(user.rows("balances"), line);
        }
        books.deliver(genericEvent("d", "100"));
        TRY_HAS(user.rows("balances"), "shop|15.00|116.00|101.00");
        user.type("effectiveThrough", "2026-10-02", true);
        TRY_HAS(user.rows("balances"), "shop|5.00|5.00|\n");
        user.type("effectiveThrough", "", true);

        QWidget* strip = user.find("strip");
        QTest::keyClick(strip, Qt::Key_Left);
        TRY_HAS(user.rows("balances"), "shop|10.00|");
        QTest::keyClick(strip, Qt::Key_Plus);
        QVERIFY(user.session().isZoomed());
        user.click("unzoom");
        QTest::mouseClick(strip, Qt::LeftButton, {}, strip->rect().center());
        TRY_HAS(user.rows("balances"), "shop|116.00|116.00|");
        user.find("knownAt")->actions().front()->trigger();
        emit user.find<QCalendarWidget>("calendar")->clicked(QDate(2026, 10, 24));
        TRY_HAS(Driver::text("timeCaption"), "nothing was known yet");
        QTest::keyClick(strip, Qt::Key_End);

        user.clickCell("balances", "shop|116.00", 0, true);
        user.type("statementFrom", "2026-10-25", true);
        TRY_HAS(Driver::text("statementBalances"), "Opening balance 5.00 · closing balance 116.00 USD");
        QTRY_COMPARE(user.rows("statement", 1).section(u'|', 4), "10.00||15.00");
    }

    void aLedgerFromSomeoneElseIsOnlyLookedAt_data() {
        QTest::addColumn<bool>("byFlag");
        QTest::newRow("--read-only") << true;
        QTest::newRow("no write permission") << false;
    }
    void aLedgerFromSomeoneElseIsOnlyLookedAt() {
        QFETCH(const bool, byFlag);
        TestLedger books(systemNow() - 1h);
        books.deliver(genericEvent("a"));
        books.ledger.reset();
        QVERIFY(byFlag || QFile::setPermissions(books.path(), QFile::ReadOwner));
        const QDateTime modified = QFileInfo(books.path()).lastModified();
        Driver user(books.path(), byFlag);
        user.showPane("Journal");
        user.clickCell("journal", "19.99");
        QTRY_VERIFY(Driver::visible("void") != nullptr);
        QVERIFY(!Driver::visible("void")->isEnabled() && !Driver::visible("postByHand")->isEnabled());
        QCOMPARE(Driver::visible("listen"), nullptr);
        VERIFY_HAS(user.window.windowTitle(), "test.ledger (read-only)");
        QCOMPARE(QDir(books.folder.path()).entryList(QDir::Files), {"test.ledger"});
        QCOMPARE(QFileInfo(books.path()).lastModified(), modified);
    }

    void aDroppedFileOpensOrSaysWhyNot() {
        const TestLedger books;
        Driver user;
        const auto drop = [&](const QString& path) {
            QMimeData files;
            files.setUrls({QUrl::fromLocalFile(path)});
            QDragEnterEvent enter(QPoint(9, 9), Qt::CopyAction, &files, {}, {});
            QDropEvent dropped({9, 9}, Qt::CopyAction, &files, {}, {});
            QCoreApplication::sendEvent(&user.window, &enter);
            QCoreApplication::sendEvent(&user.window, &dropped);
        };
        drop(TEST_DATA "/signature-vectors.json");
        TRY_HAS(Driver::text("bannerText"), "not a Hookledger ledger");
        drop(books.path());
        TRY_HAS(Driver::text("listening"), "Not listening");
        user.window.findChild<QAction*>("closeLedger")->trigger();
        user.clickCell("recent", "test.ledger");
        TRY_HAS(user.window.windowTitle(), "test.ledger");
    }
};

const Registered<FinanceTest> financeTest(__FILE__);

} // namespace hl::test

#include "finance_test.moc"
