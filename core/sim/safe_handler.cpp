#include "intake/gate.h"
#include "ledger/ledger.h"
#include "ledger/setup.h"
#include "outbox/publishing.h"
#include "reports/balances.h"
#include "reports/id_list.h"
#include "sim/handler.h"
#include "store/entries.h"
#include "store/settings.h"

#include <QFile>

namespace hl::sim {

using namespace std::chrono_literals;

namespace {

Source simulatedSource() {
    return {"shop", "generic", false, {}};
}

// Creating the schema takes longer than a run, so each run starts from a copy.
const QByteArray& emptyLedger() {
    static const QByteArray bytes = [] {
        const QTemporaryDir folder;
        QFile file(folder.filePath("empty.ledger"));
        createLedger(file.fileName(), Zone(), {.now = [] { return startOfRun - 1h; }},
                     [](Transaction& transaction) {
                         appendSetting(transaction, setting::purpose, "practice");
                         addSource(transaction, simulatedSource());
                     });
        return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
    }();
    return bytes;
}

// The product's own gate, handler and relay steps. This class only says where time may pass between them.
class SafeHandler final : public Handler {
public:
    SafeHandler(const QString& path, const World& world)
        : m_world(world), m_pool([=] {
              auto ledger = std::make_unique<Ledger>(path, world, 0ms);
              ledger->store().run("PRAGMA synchronous = OFF"); // A simulated crash leaves the machine running.
              return ledger;
          }) {
        QFile file(path);
        if (!file.open(QFile::WriteOnly | QFile::NewOnly) || file.write(emptyLedger()) <= 0)
            throw Failure(fill(Text::tr("Cannot create %1: %2."), path, file.errorString()));
    }

    Task handle(Job& job) override {
        std::optional<Arrival> arrival;
        try {
            arrival = m_gate.admit(job.request, true, m_world.now());
        } catch (const Rejection&) {
            arrival.reset();
        }
        if (!arrival) {
            co_await job.reply(400, Text::tr("no key"));
            co_return;
        }
        const std::shared_ptr<Ledger> ledger = m_pool.borrow();
        std::unique_ptr<Transaction> transaction;
        const std::function<void()> begin = [&] { transaction = ledger->begin(); };
        co_await job.step(Stage::Begin);
        co_await job.whenUnlocked(begin);
        job.began();

        co_await job.step(Stage::Key);
        const Delivery delivery = receive(*transaction, *arrival);
        const bool isRepeat = delivery.repeats != 0;
        job.asked(isRepeat ? Text::tr("INSERT key: taken") : Text::tr("INSERT key: new"),
                  isRepeat ? Tone::Repeat : Tone::Quiet);
        if (!isRepeat) {
            co_await job.step(Stage::Write);
            job.asked(delivery.entries.empty() ? Text::tr("void waits for its target")
                                               : Text::tr("INSERT entry, message"));
        }

        co_await job.step(Stage::Commit);
        const bool isCommitted = !job.commitFails();
        if (isCommitted)
            transaction->commit();
        transaction.reset();
        job.ended(isCommitted);
        if (!isCommitted) {
            co_await job.reply(503, Text::tr("please retry"));
            co_return;
        }
        co_await job.step(Stage::AfterCommit);
        co_await job.reply(delivery.reply.status, nameOf(delivery.outcome));
    }

    std::optional<Mail> lease() override {
        const auto ledger = m_pool.borrow();
        const auto leased = ledger->write(
            [&](Transaction& transaction) { return leaseDue(transaction, m_policy, "subscriber", 1); });
        if (leased.empty())
            return std::nullopt;
        m_leased[leased[0].id] = leased[0];
        const EntryId entry = leased[0].attempt.entry;
        return mailFor(ledger->store(), readEntry(ledger->store(), entry, entry).value_or(Entry()),
                       leased[0].id);
    }

    void mark(const Mail& mail, bool wasDelivered) override {
        const AttemptResult result{m_leased.at(mail.id), wasDelivered ? http::Response{.status = 200}
                                                                      : http::Response{.error = "No reply"}};
        m_pool.borrow()->write(
            [&](Transaction& transaction) { recordResults(transaction, m_policy, std::array{result}); });
    }

    std::optional<Instant> nextDue() override { return nextMessageDue(m_pool.borrow()->store()); }

    Books books() override {
        const auto ledger = m_pool.borrow();
        Store& store = ledger->store();
        const Record last = lastRecord(store);
        const std::vector<qint64> ids = IdList(last.tally.entries).slice(0, last.tally.entries);
        const std::vector<Message> messages = readMessages(store, ids, last.position);
        Books held;
        for (const Entry& entry : readEntries(store, ids, last.tally.entries)) {
            // An entry without its message must reach the checker as a message that is owed.
            const auto message = std::ranges::find(messages, entry.id, &Message::entry);
            const Mail mail = mailFor(store, entry, message != messages.end() ? message->id : asText(entry.id));
            held.bookings.push_back({mail.event, mail.cents});
            held.messages.push_back({mail, message != messages.end() ? nameOf(message->state()) : ""});
        }
        for (Rows rows = store.query("SELECT key FROM event ORDER BY delivery"); rows.next();)
            held.keys << rows.text(0);
        return held;
    }

    qint64 balanceKnownAt(Instant at) override {
        const auto ledger = m_pool.borrow();
        Store& store = ledger->store();
        return netOf(totalsAt(store, momentAt(store, at, at).tally.entries),
                     accountsWithin(store, "Assets", {}));
    }

private:
    static Mail mailFor(Store& store, const Entry& entry, const QString& id) {
        return {id, readDelivery(store, entry.delivery).key.mid(4).toInt(), entry.postings.at(0).amount.minor};
    }

    World m_world;
    Gate m_gate{{simulatedSource()}, {}};
    RetryPolicy m_policy;
    Pool<Ledger> m_pool;
    std::map<QString, Outgoing> m_leased;
};

} // namespace

std::unique_ptr<Handler> makeSafeHandler(const QString& path, const World& world) {
    return std::make_unique<SafeHandler>(path, world);
}

} // namespace hl::sim
