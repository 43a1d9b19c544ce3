#include "evidence/export.h"
#include "reports/verify.h"
#include "sim/chance.h"
#include "sim/sample.h"
#include "store/saving.h"
#include "support/suite.h"
#include "support/test_ledger.h"

namespace hl::test {

// A ledger may be damaged, or made by someone who means harm.
class DamageTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    QString m_path = m_folder.filePath("copy.ledger");
    QByteArray m_whole;

    void startFrom(const QByteArray& bytes) {
        for (const char* part : {"-wal", "-shm", ""})
            QFile::remove(m_path + part);
        saveFile(m_path, bytes);
    }

    // Every report's text, or why it cannot be made.
    QString everyAnswer() {
        QString text;
        for (const ReportKind& kind : reportKinds()) {
            try {
                Store store(m_path, Access::ReadOnly);
                const ReportRequest request{{momentAt(store, Latest{}, at("2027-01-03T00:00:00Z"))},
                                            {"Assets", Currency::of("EUR")}};
                documentOf(store, kind, request).read([&](const Row& row) {
                    text += spreadsheetLine(row.cells, store.zone());
                });
                text += traceOf(store, {Link::Kind::Entry, 7}, request.moment).summary;
            } catch (const std::exception& error) {
                text += error.what();
            }
        }
        return text;
    }

    QString verdict() {
        try {
            Store store(m_path, Access::ReadOnly);
            return verify(store).problems.join(u'\n');
        } catch (const Error& error) {
            return error.message();
        }
    }

private slots:
    void initTestCase() {
        createSample(m_folder.filePath("sample.ledger"), Zone(), at("2027-01-02T12:00:00Z"));
        Store(m_folder.filePath("sample.ledger"), Access::Read).copyTo(m_path);
        QFile file(m_path);
        QVERIFY(file.open(QFile::ReadOnly));
        m_whole = file.readAll();
    }

    void aChangedByteChangesNoAnswerUnlessVerifySaysSo() {
        const QString answers = everyAnswer();
        for (qint64 seed = 1; seed <= soakOr(60, 1500); ++seed) {
            Chance chance{quint64(seed)};
            QByteArray damaged = m_whole;
            damaged[chance.between(0, damaged.size() - 1)] ^= char(1 << chance.between(0, 7));
            startFrom(damaged);
            QVERIFY2(everyAnswer() == answers || !verdict().isEmpty(), qPrintable(asText(seed)));
        }
    }

    void aFileMadeToHangIsRefused_data() {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("cause");
        QTest::newRow("an endless view") << "DROP TABLE setting; CREATE VIEW setting AS WITH RECURSIVE "
                                            "n(position) AS (SELECT 1 UNION ALL SELECT position + 1 FROM n)"
                                            " SELECT position, 'x' AS name, 0 AS changed_at, '' AS value FROM n"
                                         << "copy.ledger: ";
        QTest::newRow("a huge count") << "DROP TRIGGER chain_guards_update; UPDATE chain SET entries = 1 << 60"
                                      << "damaged";
        QTest::newRow("a negative count")
            << "DROP TRIGGER chain_guards_update; UPDATE chain SET entries = -5" << "damaged";
        QTest::newRow("no stored totals") << "DELETE FROM summary" << "damaged";
    }
    void aFileMadeToHangIsRefused() {
        QFETCH(QString, sql);
        QFETCH(QString, cause);
        startFrom(m_whole);
        for (const QString& statement : sql.split("; "))
            Database(m_path, "mode=rw", {}).run(statement.toStdString());
        VERIFY_HAS(everyAnswer(), cause);
        QVERIFY(!verdict().isEmpty());
        if (sql.startsWith("DROP"))
            VERIFY_HAS(thrown<Refusal>([&] { const Ledger ledger(m_path); }), "changed the structure");
    }
};

const Registered<DamageTest> damageTest(__FILE__);

} // namespace hl::test

#include "damage_test.moc"
