#include "cli/output.h"
#include "intake/replay.h"
#include "ledger/ledger.h"
#include "ledger/manual.h"
#include "ledger/setup.h"
#include "reports/balances.h"
#include "reports/outbox_report.h"
#include "reports/verify.h"
#include "senders/standard_webhooks.h"
#include "sim/sample.h"

#include <QDeadlineTimer>
#include <QProcess>
#include <QThread>

namespace hl::cli {

namespace {

constexpr int demoPatienceMs = 20'000;
const QString indent = "   ";

// Narrates a run of real `serve` processes. Every figure it prints is read back from the ledger.
class Demo {
public:
    explicit Demo(QString file) : m_file(std::move(file)) {
        createLedger(m_file, Zone::ofMachine(), {}, [&](Transaction& transaction) {
            markAsPlayground(transaction, "practice");
            addSource(transaction, m_source);
        });
        m_ledger = std::make_unique<Ledger>(m_file);
    }
    Q_DISABLE_COPY_MOVE(Demo)
    ~Demo() { stopServer(); }

    void run() {
        startServer({});
        chapter(Text::tr("A customer pays 19.99 USD, and Stripe's signed webhook arrives over HTTP."));
        deliver("1", "19.99");
        chapter(Text::tr("Stripe missed the reply and sends it again. The unique key stops the second copy."));
        deliver("1", "19.99");
        showBalances(Latest{});
        awaitMessages();
        stopServer();

        chapter(Text::tr(
            "A payment of 50.00 USD is committed, and the process dies before publishing its message."));
        startServer({"--crash-at", "before-publish"});
        deliver("2", "50.00");
        if (!m_server.waitForFinished(demoPatienceMs))
            throw Failure(Text::tr("The demo's server did not crash as planned."));
        showOutbox();
        chapter(Text::tr("The message was written in the entry's own transaction, so a restart sends it."));
        startServer({});
        awaitMessages();
        showOutbox();

        const Instant beforeVoid = systemNow();
        chapter(Text::tr("That payment was a mistake. The undo is a new entry, never an edit."));
        const Voided voided = m_ledger->write([](Transaction& transaction) {
            return voidEntry(transaction, 2, {currentPerson(), "Charged to the wrong customer", {}});
        });
        say(indent + fill(Text::tr("Entry 2 is voided by entry %1."), voided.voidEntry));
        showBalances(Latest{});
        chapter(fill(Text::tr("So anyone can still see what was believed before: --known-at %1"),
                     toRfc3339(beforeVoid)));
        showBalances(beforeVoid);
        awaitMessages();

        const Verification check = verify(store());
        if (!check.isOk())
            throw Failure(check.problems.front());
        chapter(fill(Text::tr("The hash chain verifies. Entries: %1. Messages in the mailbox: %2."),
                     check.entries, entriesInMailbox(store(), lastRecord(store()).position).size()));
    }

private:
    Store& store() { return m_ledger->store(); }

    void chapter(const QString& text) {
        say();
        say(fill("%1. %2", ++m_chapters, text));
    }

    void startServer(const QStringList& options) {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(m_source.secretVariables.front(), asText(m_secret));
        m_server.setProcessEnvironment(environment);
        m_server.start(QCoreApplication::applicationFilePath(),
                       QStringList{"serve", QFileInfo(m_file).absoluteFilePath(), "--listen", "127.0.0.1:0"} +
                           options);
        if (!m_server.waitForReadyRead(demoPatienceMs))
            throw Failure(
                fill(Text::tr("The demo's server did not start: %1"), m_server.readAllStandardError()));
        m_url = addressFor(QUrl(asText(m_server.readLine()).trimmed().section(u' ', -1)), m_source);
    }

    void stopServer() {
        m_server.terminate();
        m_server.waitForFinished(demoPatienceMs);
    }

    void deliver(const QByteArray& order, std::string_view amount) {
        const Draft draft{.key = "evt_demo_" + order,
                          .movement = "ch_demo_" + order,
                          .amount = Money::parse(amount, Currency::of("USD")),
                          .at = m_started,
                          .description = "Order " + asText(order)};
        const Volley volley{.outbounds = {composed(m_source, draft)},
                            .url = m_url,
                            .secrets = [this](const Source&) { return QByteArrayList{m_secret}; }};
        say(indent + fill("POST %1 → %2", m_url.path(), describeResponse(fire(volley).front())));
    }

    void awaitMessages() {
        for (const QDeadlineTimer deadline(demoPatienceMs); lastRecord(store()).tally.pending() > 0;
             QThread::msleep(10))
            if (deadline.hasExpired())
                throw Failure(Text::tr("The demo's messages were not published."));
    }

    void showBalances(const KnownAt& knownAt) {
        sayTable(balanceTable(balancesAt(store(), momentAt(store(), knownAt, systemNow()))), store().zone(),
                 indent);
    }

    void showOutbox() {
        const Record last = lastRecord(store());
        for (const Message& message : readMessages(store(), std::array{last.tally.entries}, last.position))
            say(indent + fill(Text::tr("Message for entry %1: %2. Attempts: %3."), message.entry,
                              messageBadge(message).word, message.attempts()));
    }

    QString m_file;
    Source m_source{"stripe", "stripe", true, {"HOOKLEDGER_DEMO_SECRET"}};
    QByteArray m_secret = standard_webhooks::newSecret();
    Instant m_started = systemNow();
    std::unique_ptr<Ledger> m_ledger;
    QProcess m_server;
    QUrl m_url;
    int m_chapters = 0;
};

ExitStatus demo(const Arguments& arguments) {
    if (arguments.has("sample")) {
        if (arguments.file().isEmpty())
            throw BadInput(Text::tr("--sample needs a FILE to create."));
        createSample(arguments.file(), Zone::ofMachine(), systemNow());
        say(fill(Text::tr("Created the sample, and the report %2. Try: hookledger-cli changes %1 --from "
                          "\"yesterday 14:02\""),
                 arguments.file(), sampleReportOf(arguments.file())));
        return Fine;
    }
    const QTemporaryDir scratch;
    const bool isKept = !arguments.file().isEmpty();
    Demo story(isKept ? arguments.file() : scratch.filePath("demo.ledger"));
    say(Text::tr("Hookledger demo: the real engine, a real server and a real crash."));
    story.run();
    say();
    say(isKept ? fill(Text::tr("Look around with \"hookledger %1\" or \"hookledger-cli journal %1\"."),
                      arguments.file())
               : Text::tr("To keep the ledger, name a file: hookledger-cli demo demo.ledger"));
    return Fine;
}

} // namespace

Commands demoCommands() {
    return {{"demo",
             "[FILE]",
             Text::tr("Watch a duplicate, a crash, a void and a look back"),
             Text::tr("With FILE, the ledger is kept."),
             {{"sample", Text::tr("Instead, create the window's sample: six weeks of a small shop.")}},
             demo}};
}

} // namespace hl::cli
