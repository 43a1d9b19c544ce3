#include "intake/replay.h"
#include "support/programs.h"
#include "support/suite.h"
#include "support/test_ledger.h"

#include <QDir>

namespace hl::test {

class CommandsTest : public QObject {
    Q_OBJECT

    static QString firstBalance(const QStringList& arguments) {
        return cli(QStringList{"balance", "--json"} + arguments)
            .json()["balances"][0]
            .toObject()["amount"]
            .toString();
    }

private slots:
    void completionAndTheManPageFollowTheCommands() {
        QCOMPARE(cli({"--complete", "source"}).out, "add\nset\nrerun\nlist\n");
        VERIFY_HAS(cli({"--complete", "export", "x.ledger"}).out, "--format\n--out\n");
        VERIFY_HAS(cli({"--complete", "export", "x.ledger", "--report"}).out, "trial-balance\n");
        VERIFY_HAS(cli({"--man"}).out, ".SS \\&reconcile FILE REPORT\n");
    }

    void theMainJob() {
        const QTemporaryDir folder;
        const QString file = folder.filePath("shop #1?.ledger");
        qputenv("OLD_SECRET", "whsec_old");
        qputenv("NEW_SECRET", "whsec_new");
        QCOMPARE(cli({"init", file, "--zone", "Europe/Berlin"}).status, 0);
        QCOMPARE(QFileInfo(file).permissions() & (QFile::ReadGroup | QFile::ReadOther), 0);
        Serve serve(file);
        QCOMPARE(cli({"source", "add", file, "stripe", "--kind", "stripe", "--secret-env", "OLD_SECRET",
                      "--secret-env", "NEW_SECRET"})
                     .status,
                 0);

        Request request = composed({"stripe", "stripe"},
                                   {"payment", "evt_1", "ch_1", {1999, Currency::of("EUR")}, systemNow()})
                              .request;
        for (const char* secret : {"whsec_old", "whsec_new", "whsec_wrong"}) {
            senderOf("stripe").sign({}, request, secret, systemNow());
            post(serve.url("stripe"), request.body, request.headers);
        }
        const Run replay =
            cli({"replay", file, "1", "--to", serve.url("stripe").toString(), "--copies", "3", "--at-once"});
        QCOMPARE(replay.out.count("200 duplicate"), 3);
        QStringList seen;
        for (const QJsonObject& delivery : cli({"deliveries", file, "--json"}).lines())
            seen << delivery["outcome"].toString() + u' ' + delivery["origin"].toString();
        QCOMPARE(seen.join(", "), "posted live, duplicate live, rejected live, duplicate replayed, duplicate "
                                  "replayed, duplicate replayed");

        const QString before = toRfc3339(systemNow());
        QCOMPARE(cli({"void", file, "1", "--reason", "Wrong customer", "--by", "tester"}).status, 0);
        QCOMPARE(cli({"void", file, "2", "--reason", "Undo the undo"}).status, 1);
        QCOMPARE(firstBalance({file}), "0.00");
        QCOMPARE(firstBalance({file, "--known-at", before}), "19.99");
        QCOMPARE(firstBalance({file, "--known-at", "#1"}), "19.99");
        QCOMPARE(cli({"journal", file, "--json"}).lines()[0]["voided_by"].toInt(), 2);
        QVERIFY(cli({"journal", file, "--json", "--known-at", before}).json()["voided_by"].isNull());
        QCOMPARE(cli({"changes", file, "--from", before, "--json"})
                     .json()["changes"][0]
                     .toObject()["voids"]
                     .toString(),
                 "-19.99");
        VERIFY_HAS(cli({"balance", file, "--known-at", "2020-01-01"}).out, "Nothing was known yet");
        VERIFY_HAS(cli({"trace", file, "1"}).out, "tester: Wrong customer");
        VERIFY_HAS(cli({"statement", file, "Assets"}).out, "Closing balance 0.00 EUR");

        const QString copy = folder.filePath("copy.ledger");
        QCOMPARE(cli({"backup", file, copy}).status, 0);
        QCOMPARE(cli({"backup", file, copy}).status, 1);
        const QJsonObject verified = cli({"verify", file, "--json"}).json();
        QCOMPARE(verified["entries"].toInt(), 2);
        QCOMPARE(cli({"verify", copy, "--head", verified["head"].toString()}).status, 0);
        QCOMPARE(cli({"verify", copy, "--head", QString(64, u'a')}).status, 1);
        QFile bytes(copy);
        QVERIFY(bytes.open(QFile::ReadOnly));
        QCOMPARE(bytes.peek(20)[18], 1); // Rollback-journal mode, which opens anywhere.
        QVERIFY(!bytes.readAll().contains("whsec_"));

        serve.process.terminate();
        QVERIFY(serve.awaitExit());
        QCOMPARE(serve.process.exitCode(), 0);
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files), QStringList({"copy.ledger", "shop #1?.ledger"}));
    }

    void aReplayBooksNothingNewUnlessTold() {
        TestLedger books(systemNow());
        const Serve serve(books.path());
        QCOMPARE(post(serve.url(), genericEvent("evt_1"), {{"Via", "1.1 proxy"}}).status, 403);
        const QStringList replay{"replay", books.path(), "1", "--to", serve.url().toString()};
        QCOMPARE(cli(replay).status, 1);
        QCOMPARE(books.moment().tally.entries, 0);
        QCOMPARE(cli(replay + QStringList{"--book"}).status, 0);
        QCOMPARE(books.moment().tally.entries, 1);
    }

    void aReplayElsewhereIsSignedOnlyWithASecretNamedForIt() {
        TestLedger books(systemNow());
        Subscriber elsewhere;
        qputenv("OWN_SECRET", "whsec_own");
        qputenv("THEIR_SECRET", "whsec_theirs");
        QCOMPARE(cli({"source", "set", books.path(), "stripe", "--secret-env", "OWN_SECRET"}).status, 0);
        books.deliver(R"({"id":"evt_1", "type":"ping"})", "stripe",
                      {{"Stripe-Signature", "t=1,v1=old"}, {"Authorization", "Bearer hush"}});
        const QStringList replay{"replay", books.path(), "1", "--to", elsewhere.url()};
        QCOMPARE(cli(replay).status, 0);
        QCOMPARE(elsewhere.received.at(0).headers.value("Stripe-Signature"), "t=1,v1=old");
        QCOMPARE(elsewhere.received.at(0).headers.count("Authorization"), 0);
        QCOMPARE(elsewhere.received.at(0).body, R"({"id":"evt_1", "type":"ping"})");
        QCOMPARE(cli(replay + QStringList{"--secret-env", "THEIR_SECRET"}).status, 0);
        senderOf("stripe").verify({}, elsewhere.received.at(1), {"whsec_theirs"}, systemNow());
    }

    void itemsThatNeedAttentionCanBeDecided() {
        TestLedger books(systemNow());
        books.deliver(genericEvent("evt_1", "1.005"));
        books.deliver(genericEvent("evt_2", "nothing"));
        QCOMPARE(cli({"attention", books.path(), "--json"}).lines().size(), 2);
        VERIFY_HAS(cli({"attention", "retry", books.path(), "1"}).error, "fraction");
        QCOMPARE(
            cli({"attention", "post", books.path(), "1", "--debit", "Assets:shop", "--credit", "Income:Sales",
                 "--amount", "1,01", "--currency", "usd", "--reason", "Rounded as the invoice was"})
                .status,
            0);
        QCOMPARE(cli({"attention", "dismiss", books.path(), "2", "--note", "Junk"}).status, 0);
        QCOMPARE(cli({"attention", "dismiss", books.path(), "2", "--note", "Junk"}).status, 1);
        QCOMPARE(cli({"attention", books.path(), "--json"}).out, "");
        QCOMPARE(cli({"correct", books.path(), "1", "--amount", "1.00", "--reason", "Rounded down"}).status, 0);
        QCOMPARE(books.balances(), "Assets:shop 1.00 USD, Income:Sales -1.00 USD");
    }

    void aSendersTextCannotDriveTheTerminal() {
        TestLedger books(systemNow());
        books.deliver(genericEvent(R"(k\u001b[2J)", "1", R"("description":"\u001bc\u0007 %2 \u009b")"));
        for (const QStringList& command : {QStringList{"journal"}, {"journal", "--json"}, {"deliveries"}}) {
            const QString out = cli(command + QStringList{books.path()}).out;
            VERIFY_HAS(out, R"(\u001b)");
            QVERIFY(!out.contains(u'\x1b') && !out.contains(u'\x9b'));
        }
        QCOMPARE(cli({"journal", books.path(), "--json"}).json()["description"].toString(),
                 QString("\033c\a %2 \u009b"));
    }

    void badUsageIsNamed_data() {
        QTest::addColumn<QStringList>("words");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* line, int status, const char* cause) {
            QTest::newRow(line) << QString(line).split(u' ') << status << cause;
        };
        row("frobnicate", 2, "no command");
        row("balance FILE.missing", 2, "does not exist");
        row("balance FILE --bogus", 2, "bogus");
        row("balance FILE --known-at 03/04/2027", 2, "3 Apr 2027");
        row("balance FILE --known-at #9", 2, "no entry 9");
        row("void FILE 1", 2, "--reason");
        row("void FILE 9 --reason x", 1, "no entry 9");
        row("init FILE", 1, "already exists");
        row("demo FILE", 1, "already exists");
        row("init FILE.missing --zone Mars/Olympus", 2, "not a time zone");
        row("source add FILE a --kind generic", 2, "--unsigned");
        row("source add FILE a/b --kind generic --unsigned", 2, "name");
        row("source add FILE a --kind stripe --secret-env whsec_123", 2, "not the secret itself");
        row("source add FILE SHOP --kind generic --unsigned", 1, "already");
        row("serve FILE --listen nowhere", 2, "127.0.0.1:8787");
    }
    void badUsageIsNamed() {
        QFETCH(QStringList, words);
        const TestLedger books;
        const Run run = cli(words.replaceInStrings("FILE", books.path()));
        QTEST(run.status, "status");
        QFETCH(const QString, cause);
        VERIFY_HAS(run.error, cause);
        QVERIFY(!QFileInfo::exists(books.path() + ".missing"));
    }

    void theDemoRunsAndKeepsALedgerThatVerifies() {
        const QTemporaryDir folder;
        const Run demo = cli({"demo", folder.filePath("demo.ledger")});
        QCOMPARE(demo.status, 0);
        VERIFY_HAS(demo.out, "Entries: 3. Messages in the mailbox: 3.");
        QCOMPARE(cli({"verify", folder.filePath("demo.ledger")}).status, 0);
    }
};

const Registered<CommandsTest> commandsTest(__FILE__);

} // namespace hl::test

#include "commands_test.moc"
