#include "domain/digest.h"
#include "store/saving.h"
#include "support/programs.h"
#include "support/suite.h"
#include "support/test_ledger.h"

#include <QDir>
#include <QJsonArray>
#include <QRegularExpression>

namespace hl::test {

class ExportTest : public QObject {
    Q_OBJECT

    TestLedger m_books{at("2026-12-02T12:00:00Z"), Zone("Asia/Kolkata")};

    [[nodiscard]] QString file(const QString& name) const { return m_books.folder.filePath(name); }
    Run save(const char* format, const QString& name, const QStringList& options = {}) {
        return cli(QStringList{"export", m_books.path(), "--format", format, "--out", file(name)} + options);
    }
    [[nodiscard]] QString contents(const QString& name) const {
        QFile made(file(name));
        return made.open(QFile::ReadOnly) ? made.readAll() : "(missing)";
    }
    static QString outputOf(const QString& program, const QStringList& arguments) {
        QProcess process;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("LC_ALL", "C.UTF-8");
        process.setProcessEnvironment(environment);
        process.start(program, arguments);
        if (!process.waitForFinished() || process.exitCode() != 0)
            throw Failure(program + ": " + process.errorString() + process.readAllStandardError());
        return process.readAllStandardOutput();
    }

private slots:
    void initTestCase() {
        m_books.deliver(genericEvent("12345678901234567890", "19.99",
                                     json("'description':'=1+1 ; note\\n2020-01-01 x\\n  A  5 USD'")));
        m_books.deliver(genericEvent("12345678901234567890", "19.99"));
        m_books.deliver(genericEvent("2", "5.00", json("'user_id':'a  b;c','description':'<b>தேநீர்</b>'")));
        m_books.deliver(json("{'event_id':'3','type':'transfer','data':{'amount':'1.000','currency':'BHD','"
                             "debit':'(A)','credit':'* B'}}"));
        m_books.deliver(json("{'event_id':'4','data':{'amount':'1234567890123456','currency':'JPY'}}"));
        m_books.voidByHand(2);
    }

    void csvIsAPlainTableWithItsFactsBesideIt() {
        QCOMPARE(save("csv", "j.csv").status, 0);
        QVERIFY(contents("j.csv").startsWith(
            "Entry,Effective,Recorded,Description,Account,Currency,Debit,Credit,"));
        QCOMPARE(contents("j.csv").count(u'\n'), 11);
        VERIFY_HAS(contents("j.csv"), "1,2026-12-02 17:30:01,2026-12-02 17:30:01,\"'=1+1 ;");
        VERIFY_HAS(contents("j.csv"), ",-19.99,shop,'12345678901234567890,");
        for (const char* fact :
             {"Ledger: test.ledger", "Known at: ", "Effective through: any date", "Zone: Asia/Kolkata",
              "Last entry: 5", "Rows: 10", "Control totals, USD: Debit 29.99 · Credit 29.99",
              "Control totals, BHD: Debit 1.000", "Chain head: "})
            VERIFY_HAS(contents("j.csv.about.txt"), fact);
    }

    void xlsxHasNumbersDatesAndTextButNoFormula() {
        QCOMPARE(save("xlsx", "j.xlsx").status, 0);
        const QString sheet = outputOf("unzip", {"-p", file("j.xlsx"), "xl/worksheets/sheet1.xml"});
        for (const char* cell : {"<v>-19.99</v>", "<v>46358.729", "<t>12345678901234567890</t>", "<t>=1+1 ",
                                 "<t>1234567890123456</t>"})
            VERIFY_HAS(sheet, cell);
        QVERIFY(!sheet.contains("<f>"));
        VERIFY_HAS(outputOf("unzip", {"-p", file("j.xlsx"), "xl/worksheets/sheet2.xml"}), "Chain head");
    }

    void pdfNeedsNoDisplayAndKeepsTextAsText() {
        QCOMPARE(save("pdf", "j.pdf").status, 0);
        const QString text = outputOf("pdftotext", {"-layout", file("j.pdf"), "-"});
        for (const char* part : {"<b>", "1,234,567,890,123,456", "Asia/Kolkata", "End of report"})
            VERIFY_HAS(text, part);
    }

    void hledgerAndLedgerGetOurBalances() {
        QCOMPARE(save("hledger", "j.journal").status, 0);
        QStringList ours;
        for (const QJsonValueRef each : cli({"balance", m_books.path(), "--json"}).json()["balances"].toArray())
            if (const QJsonObject balance = each.toObject(); balance["amount"] != "0.00")
                ours << balance["amount"].toString() + u' ' + balance["currency"].toString();
        ours.sort();
        for (const char* program : {"hledger", "ledger"}) {
            QStringList theirs;
            const QString output = outputOf(program, {"-f", file("j.journal"), "bal", "--flat", "--no-total"});
            for (const QRegularExpressionMatch& amount :
                 QRegularExpression("-?[\\d.]+ [A-Z]{3}").globalMatch(output))
                theirs << amount.captured();
            theirs.sort();
            QCOMPARE(theirs, ours);
            VERIFY_HAS(output, "%28A)");
        }
    }

    void anExportSettlesItsMomentSoItCanBeMadeAgain() {
        const QString knownAt = QRegularExpression("Known at: .*\\((.*)\\)")
                                    .match(save("csv", "first.csv", {"--report", "trial-balance"}).out)
                                    .captured(1);
        QCOMPARE(cli({"balance", m_books.path(), "--known-at", knownAt, "--json"}).json()["provisional"],
                 false);
        m_books.deliver(genericEvent("from a clock that is behind"));
        QCOMPARE(save("csv", "again.csv", {"--report", "trial-balance", "--known-at", knownAt}).status, 0);
        QCOMPARE(contents("again.csv"), contents("first.csv"));
        QCOMPARE(contents("again.csv.about.txt"), contents("first.csv.about.txt"));
    }

    void anExportLeavesNoHalfFileAndSparesTheLedger() {
        for (const char* name : {"test.ledger", "test.ledger-wal", "test.ledger-journal"})
            VERIFY_HAS(save("csv", name).error, "not overwritten");
        saveFile(file("kept.csv"), "before");
        QVERIFY(QDir().mkdir(file("kept.csv.about.txt")));
        QCOMPARE(save("csv", "kept.csv").status, 1);
        QCOMPARE(contents("kept.csv"), "before");
        QCOMPARE(QDir(m_books.folder.path()).entryList({"kept*"}).size(), 2);
        QCOMPARE(m_books.problems(), "");
    }

    void aPackIsCheckedWithNoLedger() {
        const Run saved = save("evidence", "pack", {"--month", "2026-12"});
        QCOMPARE(saved.status, 0);
        VERIFY_HAS(save("evidence", "pack").error, "already exists");
        VERIFY_HAS(contents("pack/requests.jsonl"), json("'outcome':'duplicate'"));
        const QString manifestHash = saved.out.trimmed().right(64);
        QCOMPARE(cli({"verify", file("pack"), "--head", manifestHash}).status, 0);

        const QByteArray journal = contents("pack/journal.csv").toUtf8();
        const QByteArray forged = QByteArray(journal).replace("19.99", "91.99");
        saveFile(file("pack/journal.csv"), forged);
        saveFile(file("pack/extra.txt"), "x");
        QVERIFY(QFile::rename(file("pack/voids.csv"), file("voids.csv")));
        const Run changed = cli({"verify", file("pack/manifest.json")});
        QCOMPARE(changed.status, 1);
        VERIFY_HAS(changed.out, "journal.csv was changed: it does not match its hash.\nvoids.csv is "
                                "missing.\nextra.txt is not in the manifest.");

        QVERIFY(QFile::remove(file("pack/extra.txt")) &&
                QFile::rename(file("voids.csv"), file("pack/voids.csv")));
        saveFile(file("pack/manifest.json"), contents("pack/manifest.json")
                                                 .toUtf8()
                                                 .replace(sha256({journal}).toHex(), sha256({forged}).toHex()));
        VERIFY_HAS(cli({"verify", file("pack")}).out, "are not those in roll-forward.csv");
        VERIFY_HAS(cli({"verify", file("pack"), "--head", manifestHash}).out, "neither the manifest's hash");
    }
};

const Registered<ExportTest> exportTest(__FILE__);

} // namespace hl::test

#include "export_test.moc"
