#include "ledger/setup.h"
#include "reports/verify.h"
#include "support/programs.h"
#include "support/suite.h"
#include "support/test_ledger.h"

namespace hl::test {

// Files that released versions wrote. They are never made again: a later format must open them as they are.
class FormatTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    QString m_path = m_folder.filePath("format-1.ledger");

private slots:
    void initTestCase() {
        QVERIFY(QFile::copy(TEST_DATA "/format-1.ledger", m_path));
        QVERIFY(QFile::setPermissions(m_path, QFile::ReadOwner | QFile::WriteOwner));
    }

    void itUsesEveryTableAndVerifies() {
        Store store(m_path, Access::Read);
        QStringList tables;
        for (Rows rows = store.query("SELECT name FROM sqlite_schema WHERE type = 'table'"); rows.next();)
            tables << rows.text(0);
        QCOMPARE(tables.size(), 24);
        for (const QString& table : tables)
            QVERIFY2(store.integer("SELECT 1 FROM " + table.toStdString()), qPrintable(table));
        QCOMPARE(verify(store).problems, QStringList());
    }

    // The file beside it holds commands, each above what it printed.
    void itGivesTheSameAnswers() {
        QFile file(TEST_DATA "/format-1.answers");
        QVERIFY(file.open(QFile::ReadOnly));
        const QStringList answers = asText(file.readAll()).split("$ ", Qt::SkipEmptyParts);
        QVERIFY(answers.size() > 5);
        for (const QString& answer : answers) {
            const Run run = cli(answer.section(u'\n', 0, 0).split(u' ').replaceInStrings("FILE", m_path));
            QCOMPARE(run.out, answer.section(u'\n', 1));
        }
    }

    void itStillKnowsItsKeysAndMovements() {
        Ledger ledger(m_path);
        const Source stripe = sourceNamed(ledger.store(), "stripe");
        Request request = readRequest(ledger.store(), holderOfKey(ledger.store(), "stripe", "evt_frozen"));
        const auto deliver = [&] {
            return ledger.write([&](Transaction& transaction) {
                return receive(transaction, Arrival::of(stripe, request, systemNow()));
            });
        };
        QCOMPARE(deliver().outcome, Outcome::Duplicate);
        request.body.replace("evt_frozen", "evt_another");
        QCOMPARE(deliver().outcome, Outcome::Noted);
        request.body.replace("evt_another", "evt_new").replace("ch_frozen", "ch_new");
        QCOMPARE(deliver().outcome, Outcome::Posted);
        QCOMPARE(verify(ledger.store()).problems, QStringList());
    }
};

const Registered<FormatTest> formatTest(__FILE__);

} // namespace hl::test

#include "format_test.moc"
