#include "support/driver.h"
#include "support/programs.h"
#include "support/test_ledger.h"

namespace hl::test {

// Bringing in another system's events and history through the window.
class SourcesTest : public QObject {
    Q_OBJECT

    static void createLedgerOfKind(Driver& user, const QString& path, const char* kind) {
        user.click("newLedger");
        user.type("path", path);
        user.choose("sourceKind", kind);
        user.click("submit");
        TRY_HAS(Driver::text("listening"), "Listening");
    }
    static void pick(Driver& user, const char* name, const QString& start) {
        auto* box = user.find<QComboBox>(name);
        QTRY_VERIFY(box->findText(start, Qt::MatchStartsWith) >= 0);
        box->showPopup();
        box->view()->setCurrentIndex(box->model()->index(box->findText(start, Qt::MatchStartsWith), 0));
        QTest::keyClick(box->view(), Qt::Key_Return);
    }

private slots:
    void aMappingIsBuiltAgainstACapturedDelivery() {
        const QTemporaryDir folder;
        Driver user;
        createLedgerOfKind(user, folder.filePath("own.ledger"), "custom");
        const QUrl url = Driver::text("sourceAddress");
        const auto event = [](int attempt) {
            return json(fill("{'ref':'A7','delivery':'d%1','what':'sale','cents':1250,'in':'eur'}", attempt));
        };
        QCOMPARE(post(url, event(1)).status, 400);
        QCOMPARE(post(url, event(2)).status, 400);

        user.click("editMapping");
        pick(user, "key", "/delivery");
        TRY_HAS(Driver::text("keyWarning"), "could book twice");
        pick(user, "key", "/ref");
        QCOMPARE(Driver::text("keyWarning"), "");
        for (const auto& [name, place] : {std::pair("type", "/what"),
                                          {"amount", "/cents"},
                                          {"unit", "minor"},
                                          {"currency", "/in"},
                                          {"books", "payment"}})
            pick(user, name, place);
        TRY_HAS(Driver::text("mappingPreview"),
                "Key A7. Books 12.50 EUR, debit Assets:custom, credit Income:Sales");
        user.click("submit");
        QTRY_VERIFY(!user.session().setup().sources.front().mapping.isEmpty());

        user.click("changeSource");
        user.type("accountNames", "Income:Sales=Income:Web", true);
        QTRY_VERIFY(!user.session().setup().sources.front().accounts.isEmpty());
        QCOMPARE(post(url, event(3)).status, 200);
        user.showPane("Balances");
        TRY_HAS(user.rows("balances"), "Web|");
    }

    void aLogIsPreviewedImportedAndScrubbed() {
        const QTemporaryDir folder;
        QFile log(folder.filePath("log.csv"));
        QVERIFY(log.open(QFile::WriteOnly));
        log.write("at,payload\n");
        for (const auto& [time, key] : {std::pair("14:00", "1"), {"14:01", "1"}, {"14:05", "2"}})
            log.write(QByteArray("2026-12-01 ") + time + ",\"" +
                      genericEvent(key, "5.00").replace('"', "\"\"") + "\"\n");
        log.close();

        Driver user;
        createLedgerOfKind(user, folder.filePath("history.ledger"), "generic");
        user.click("import");
        user.type("importPath", log.fileName());
        TRY_HAS(Driver::text("importPreview"), "The columns are: at, payload");
        pick(user, "bodyColumn", "payload");
        pick(user, "timeColumn", "at");
        TRY_HAS(Driver::text("importPreview"), "has no offset");
        user.type("inputZone", "Asia/Tokyo");
        TRY_HAS(Driver::text("importPreview"),
                "2026-12-01 14:00 → " + user.session().zone().formatWithZone(at("2026-12-01T05:00:00Z")));
        pick(user, "importMode", "When each");
        user.click("submit");
        QTRY_COMPARE(user.session().view().latest.tally.entries, 2);

        user.showPane("Balances");
        user.type("knownAt", "2026-12-01T05:02:00Z", true);
        TRY_HAS(user.rows("balances"), "shop|5.00|10.00");
        user.showPane("Deliveries");
        TRY_HAS(Driver::text("duplicatesCost"), "5.00 USD");
    }
};

const Registered<SourcesTest> sourcesTest(__FILE__);

} // namespace hl::test

#include "sources_test.moc"
