#include "store/settings.h"
#include "support/driver.h"
#include "support/faulty_disk.h"
#include "support/programs.h"
#include "support/test_ledger.h"

#include <QAccessible>
#include <QApplication>
#include <QClipboard>
#include <QScrollBar>
#include <QSpinBox>
#include <QTabBar>

#include <sqlite3.h>

namespace hl::test {

using namespace std::chrono_literals;

// What a developer does with the window.
class DeveloperTest : public QObject {
    Q_OBJECT

private slots:
    void aFullDiskIsShownAndSoIsItsEnd() {
        FaultyDisk disk;
        std::atomic<bool> isFull = false;
        disk.before = [&](FaultyDisk::Operation operation) {
            return isFull && operation == FaultyDisk::Operation::Write ? SQLITE_FULL : SQLITE_OK;
        };
        const TestLedger books;
        Driver user(books.path());
        user.session().engine().listen("127.0.0.1:0");
        TRY_HAS(Driver::text("listening"), "Listening");
        const QUrl url = user.session().engine().listeningOn()->url() + "/hooks/shop";
        isFull = true;
        QCOMPARE(post(url, genericEvent("1")).status, 503);
        TRY_HAS(Driver::text("bannerText"), "disk is full");
        isFull = false;
        QCOMPARE(post(url, genericEvent("1")).status, 200);
        TRY_HAS(Driver::text("bannerText"), "All is well again");
    }

    void threeClicksFromFirstLaunchToAStoppedDuplicate() {
        Driver user;
        user.click("newLedger");
        user.click("submit");
        user.click("sendTest");
        TRY_HAS(user.rows("deliveries"), "|duplicate|shop|");
        TRY_HAS(Driver::text("duplicatesCost"), "19.99 EUR");
        QCOMPARE(user.session().view().latest.tally.entries, 1);
        QCOMPARE(Driver::text("listening"), "Listening");
    }

    void aStripeWebhookArrivesTwiceIsVoidedAndThePastStands() {
        const QTemporaryDir folder;
        Driver user;
        user.click("newLedger");
        user.type("path", folder.filePath("live.ledger"));
        user.choose("sourceKind", "stripe");
        user.type("secret", "whsec_typed", true);
        TRY_HAS(Driver::text("listening"), "Listening");
        const QUrl url = Driver::text("sourceAddress");
        QCOMPARE(url.path(), "/hooks/stripe");
        VERIFY_HAS(Driver::text("curlLine"), "Stripe-Signature: t=");

        Request request = composed({"stripe", "stripe"},
                                   {"payment", "evt_1", "ch_1", {5000, Currency::of("EUR")}, systemNow()})
                              .request;
        for (const Duration age : {Duration(0s), Duration(5s), Duration(1h)}) {
            senderOf("stripe").sign({}, request, "whsec_typed", systemNow() - age);
            post(url, request.body, request.headers);
        }
        user.showPane("Deliveries");
        TRY_HAS(user.rows("deliveries"), "signature is right but stale");
        QCOMPARE(Driver::text("tile All requests") + Driver::text("tile posted") +
                     Driver::text("tile duplicate") + Driver::text("tile rejected"),
                 "3111");
        user.clickCell("deliveries", "|duplicate|");
        user.find<QTabBar>("requestTabs")->setCurrentIndex(3);
        TRY_HAS(Driver::text("requestText"), "+ Stripe-Signature");

        user.clickCell("traceSteps", "Entry 1");
        user.click("void");
        user.type("reason", "Refunded by hand", true);
        user.showPane("Balances");
        TRY_HAS(user.rows("balances"), "stripe|0.00");
        user.type("knownAt", "#1", true);
        TRY_HAS(user.rows("balances"), "stripe|50.00|0.00|−50.00");
        user.showPane("Deliveries");
        QTRY_COMPARE(Driver::text("tile All requests"), "1");

        user.click("listen");
        TRY_HAS(Driver::text("listening"), "Not listening");
        QCOMPARE(post(url, request.body).status, 0);
    }

    void replayingAndComposing() {
        TestLedger books(systemNow() - 1h);
        books.deliver(genericEvent("a"));
        Subscriber elsewhere;
        Driver user(books.path());
        user.showPane("Deliveries");
        user.clickCell("deliveries", "|posted|");
        user.click("replay");
        TRY_HAS(Driver::text("body"), "event_id");
        user.find<QSpinBox>("copies")->setValue(20);
        user.click("atOnce");
        user.click("submit");
        TRY_HAS(Driver::text("replies"), "20 × 200 duplicate");
        QCOMPARE(readDelivery(books.store(), 21).origin, Origin::Replayed);

        user.find<QSpinBox>("copies")->setValue(1);
        user.type("body", genericEvent("a", "99"));
        user.click("submit");
        TRY_HAS(Driver::text("replies"), "mismatch");
        user.choose("target", "Another");
        user.type("url", elsewhere.url());
        user.click("copyAsCurl");
        VERIFY_HAS(QGuiApplication::clipboard()->text(), elsewhere.url());
        user.click("submit");
        QTRY_COMPARE(elsewhere.received.size(), 1U);
        QCOMPARE(elsewhere.received[0].body, genericEvent("a", "99"));
        user.click("cancel");

        user.click("compose");
        user.click("submit");
        user.click("bookHere");
        TRY_HAS(Driver::text("replies"), "posted");
        QCOMPARE(readDelivery(books.store(), 23).origin, Origin::Composed);
        user.click("newKey");
        user.click("submit");
        user.click("practice");
        TRY_HAS(Driver::text("nature"), "Practice");
        auto* copy = dynamic_cast<gui::MainWindow*>(user.find("nature")->window());
        QTRY_COMPARE(copy->session()->view().latest.tally.sent, 3);
        QCOMPARE(books.moment().tally.entries, 2);
        delete copy;
    }

    void theOutboxPublishesOnlyOnceToldAndRemembers() {
        TestLedger books(systemNow() - 1h);
        books.write([](Transaction& transaction) { appendSetting(transaction, setting::mailbox, "on"); });
        books.deliver(genericEvent("a"));
        Subscriber subscriber;
        subscriber.answer = [&](const Request&) {
            return http::Response{subscriber.received.size() == 1 ? 500 : 200, {}, "Said so"};
        };
        {
            Driver user(books.path());
            user.showPane("Outbox");
            QTest::qWait(200);
            TRY_HAS(user.rows("outbox"), "|pending|0|");
            user.click("setDestination");
            user.choose("destinationKind", "web address");
            user.type("url", subscriber.url(), true);
            user.clickCell("outbox", "|sent|2|");
            TRY_HAS(user.rows("traceSteps"), "500 Said so");
            user.click("pause");
            TRY_HAS(Driver::text("destination"), "Paused");
            user.click("resend");
            TRY_HAS(user.rows("outbox"), "|pending|2|");
            user.type("knownAt", "#1", true);
            TRY_HAS(user.rows("outbox"), "|pending|0|");
        }
        Driver user(books.path());
        user.showPane("Outbox");
        user.click("pause");
        TRY_HAS(user.rows("outbox"), "|sent|3|");
        user.click("setDestination");
        user.choose("destinationKind", "mailbox");
        user.click("submit");
        TRY_HAS(Driver::text("destination"), "the mailbox");
        user.clickCell("outbox", "|sent|");
        user.click("resendSelected");
        user.find<QTabBar>("outboxTabs")->setCurrentIndex(1);
        TRY_HAS(user.rows("mailbox"), "msg_");
    }

    void theWindowFollowsAnotherProcessAndKeepsItsPlace() {
        TestLedger books(systemNow() - 1h);
        books.write([&](Transaction& transaction) {
            for (int event = 0; event < 500; ++event)
                receive(transaction, Arrival::of({"shop", "generic", false, {}},
                                                 {.body = genericEvent(asText(event))}, books.clock));
        });
        books.ledger.reset();
        Driver user(books.path(), true);
        user.showPane("Journal");
        auto* table = user.find<QTableView>("journal");
        QTRY_COMPARE(table->model()->rowCount(), 500);
        table->doItemsLayout();
        table->verticalScrollBar()->setValue(300);
        const auto topEntry = [&] { return table->indexAt({2, 2}).data().toString(); };
        QTRY_COMPARE(topEntry(), "200");
        const Serve serve(books.path());
        post(serve.url(), genericEvent("new"));
        QTRY_COMPARE(table->model()->rowCount(), 501);
        QTRY_COMPARE(topEntry(), "200");
    }

    void everyPaneFitsASmallScreenAndNamesItsControls() {
        Driver user;
        user.click("openSample");
        user.click("bookmark");
        auto* panes = user.find<QListWidget>("panes");
        for (int pane = 0; pane < panes->count(); ++pane) {
            user.press(Qt::Key(Qt::Key_1 + pane), Qt::ControlModifier);
            QTRY_COMPARE(panes->currentRow(), pane);
            QTest::qWait(50);
            QVERIFY(user.window.minimumSizeHint().width() <= 1280 &&
                    user.window.minimumSizeHint().height() <= 660);
            for (QWidget* widget : user.window.findChildren<QWidget*>())
                if (widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) != 0 &&
                    widget->focusProxy() == nullptr)
                    QVERIFY2(!QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty(),
                             widget->metaObject()->className());
        }
    }

    void statusColoursAreReadableInBothThemes() {
        const auto luminance = [](const QColor& color) {
            const auto linear = [](double part) {
                return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
            };
            return (0.2126 * linear(color.redF())) + (0.7152 * linear(color.greenF())) +
                   (0.0722 * linear(color.blueF())) + 0.05;
        };
        for (const auto mode : {gui::theme::Mode::Dark, gui::theme::Mode::Light}) {
            gui::theme::setMode(mode);
            for (const QColor& back :
                 {gui::theme::surface(), gui::theme::chrome(), QApplication::palette().highlight().color()})
                for (int tone = 0; tone <= int(Tone::Undone); ++tone) {
                    const double ratio = luminance(back) / luminance(gui::theme::colorOf(Tone(tone)));
                    QVERIFY2(std::max(ratio, 1 / ratio) >= 4.5,
                             qPrintable(fill("tone %1 on %2", tone, back.name())));
                }
        }
    }
};

const Registered<DeveloperTest> developerTest(__FILE__);

} // namespace hl::test

#include "developer_test.moc"
