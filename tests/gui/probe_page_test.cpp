#include "support/driver.h"
#include "support/endpoint.h"
#include "support/programs.h"
#include "support/test_ledger.h"

namespace hl::test {

class ProbePageTest : public QObject {
    Q_OBJECT

private slots:
    void aDeveloperFindsTheRaceInTheirHandler() {
        const Endpoint endpoint(Endpoint::Mistake::FindCreditSave);
        Driver user;
        user.click("probe");
        user.type("effects", endpoint.url("/balance"));
        user.type("probeUrl", endpoint.url(), true);
        TRY_HAS(Driver::text("probeSummary"), "8 passed, 1 failed, 2 not checked.");
        QTRY_COMPARE(user.find<QListWidget>("checks")->currentItem()->text(), "concurrent-duplicates");
        VERIFY_HAS(user.find("diagram")->accessibleDescription(), "Moved by 80");

        const int sent = endpoint.requests;
        user.click("runOneCheck");
        TRY_HAS(Driver::text("probeSummary"), "1 failed");
        QCOMPARE(endpoint.requests, sent + 9);
        user.click("openLesson");
        VERIFY_HAS(user.find<QComboBox>("lesson")->currentText(), "checking first");
    }

    void aSourceForwardsAndShowsTheReply() {
        const TestLedger books;
        const Subscriber own;
        Driver user(books.path());
        user.session().engine().listen("127.0.0.1:0");
        TRY_HAS(Driver::text("listening"), "Listening");
        user.showPane("Sources");
        user.click("forward shop");
        user.type("forwardUrl", own.url(), true);
        user.find("forwardReplies");
        QCOMPARE(post(user.session().engine().listeningOn()->url() + "/hooks/shop", genericEvent("1")).status,
                 200);
        TRY_HAS(Driver::text("forwardReplies"), "Delivery 1 → http://127.0.0.1");
        QCOMPARE(own.received.at(0).body, genericEvent("1"));
        QVERIFY(!user.window.findChild<QWidget*>("listenHere")->isEnabled());

        user.click("addSource");
        QCOMPARE(Driver::text("sourceName"), "shop2");
        user.type("sourceName", "second", true);
        user.find("forward second");
        VERIFY_HAS(Driver::text("forwardReplies"), "Delivery 1 → http://127.0.0.1");
    }
};

const Registered<ProbePageTest> probePageTest(__FILE__);

} // namespace hl::test

#include "probe_page_test.moc"
