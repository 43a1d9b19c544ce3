#include "domain/digest.h"
#include "outbox/retry_policy.h"
#include "sim/handler.h"
#include "store/database.h"

#include <QScopeGuard>

namespace hl::sim {

using namespace std::chrono_literals;

namespace {

// A correct handler on a bare schema, with one mistake switched on. The real schema would rescue it.
class TeachingHandler final : public Handler {
public:
    TeachingHandler(HandlerKind mistake, const QString& path, World world)
        : m_mistake(mistake), m_world(std::move(world)), m_pool([path] {
              auto database = std::make_unique<Database>(path, "mode=rwc", 0ms);
              database->run("PRAGMA synchronous = OFF");
              return database;
          }) {
        const auto database = m_pool.borrow();
        for (const char* sql :
             {"PRAGMA journal_mode = WAL", "CREATE TABLE seen (key TEXT UNIQUE)",
              "CREATE TABLE entry (event INTEGER, cents INTEGER, recorded_at INTEGER, message TEXT)",
              "CREATE TABLE outbox (id TEXT, event INTEGER, cents INTEGER, failures INTEGER, due_at INTEGER)"})
            database->run(sql);
    }

    Task handle(Job& job) override {
        const QString key = keyOf(job);
        if (key.isEmpty() && !is(HandlerKind::Naive)) {
            co_await job.reply(400, Text::tr("no key"));
            co_return;
        }
        const std::shared_ptr<Database> database = m_pool.borrow();
        const auto rollBackOnCrash = qScopeGuard([&] { database->rollBack(); });
        const auto saveKey = [&] {
            return database->run("INSERT INTO seen VALUES (?) ON CONFLICT DO NOTHING", {key}) == 1;
        };
        bool isNew = true;
        if (is(HandlerKind::CheckThenAct)) {
            co_await job.step(Stage::Check);
            isNew = !isSeen(*database, key);
            job.asked(isNew ? Text::tr("SELECT key: not found") : Text::tr("SELECT key: found"),
                      isNew ? Tone::Quiet : Tone::Repeat);
            if (!isNew) {
                co_await job.reply(200, Text::tr("duplicate"));
                co_return;
            }
        }

        const std::function<void()> begin = [&] { database->run("BEGIN IMMEDIATE"); };
        co_await job.step(Stage::Begin);
        co_await job.whenUnlocked(begin);
        job.began();
        if (!is(HandlerKind::Naive) && !is(HandlerKind::CheckThenAct)) {
            co_await job.step(Stage::Key);
            isNew = saveKey();
            job.asked(isNew ? Text::tr("INSERT key: new") : Text::tr("INSERT key: taken"),
                      isNew ? Tone::Quiet : Tone::Repeat);
        }
        Mail mail;
        bool mayCommit = true;
        if (isNew) {
            co_await job.step(Stage::Write);
            mail = write(*database, job);
        }
        if (isNew && is(HandlerKind::SendBeforeCommit)) {
            co_await job.step(Stage::Mail);
            co_await job.send(mail);
            mayCommit = job.wasDelivered;
        }

        co_await job.step(Stage::Commit);
        mayCommit = mayCommit && !job.commitFails();
        database->run(mayCommit ? "COMMIT" : "ROLLBACK");
        job.ended(mayCommit);
        if (!mayCommit) {
            co_await job.reply(503, Text::tr("please retry"));
            co_return;
        }
        co_await job.step(Stage::AfterCommit);
        if (is(HandlerKind::CheckThenAct)) {
            const std::function<void()> save = saveKey;
            co_await job.step(Stage::SaveKey);
            co_await job.whenUnlocked(save);
            job.asked(Text::tr("INSERT key"));
        }
        while (isNew && is(HandlerKind::SendAfterCommit) && !job.wasDelivered) {
            co_await job.step(Stage::Mail);
            co_await job.send(mail);
            co_await job.pause(job.wasDelivered ? 0s : 1s);
        }
        const int status = !isNew && is(HandlerKind::ErrorOnDuplicate) ? 500 : 200;
        const QString note = isNew ? Text::tr("posted") : Text::tr("duplicate");
        co_await job.reply(status, note);
    }

    std::optional<Mail> lease() override {
        const auto database = m_pool.borrow();
        Rows rows = database->query(
            "UPDATE outbox SET due_at = ? WHERE rowid = (SELECT min(rowid) FROM outbox WHERE due_at <= ?)"
            " RETURNING id, event, cents",
            {m_world.now() + m_policy.lease(), m_world.now()});
        return rows.next() ? std::optional(mailIn(rows)) : std::nullopt;
    }

    void mark(const Mail& mail, bool wasDelivered) override {
        const auto database = m_pool.borrow();
        const qint64 failures =
            database->integer("SELECT failures + 1 FROM outbox WHERE id = ?", {mail.id}).value_or(1);
        const auto next =
            m_policy.nextTry(std::min<qint64>(failures, std::ssize(m_policy.delays)), {}, m_world.now(), 200);
        database->run("UPDATE outbox SET failures = ?, due_at = ? WHERE id = ?",
                      {failures, wasDelivered ? std::nullopt : next, mail.id});
    }

    std::optional<Instant> nextDue() override {
        const auto due = m_pool.borrow()->integer("SELECT min(due_at) FROM outbox");
        return due ? std::optional(fromMicros(*due)) : std::nullopt;
    }

    Books books() override {
        const auto database = m_pool.borrow();
        Books held;
        for (Rows rows = database->query("SELECT key FROM seen ORDER BY rowid"); rows.next();)
            held.keys << rows.text(0);
        for (Rows rows = database->query("SELECT event, cents FROM entry"); rows.next();)
            held.bookings.push_back({int(rows.integer(0)), rows.integer(1)});
        for (Rows rows = database->query(
                 "SELECT id, event, cents, iif(due_at ISNULL, 'sent', 'pending') FROM outbox UNION ALL"
                 " SELECT message, event, cents, '' FROM entry WHERE message NOT IN (SELECT id FROM outbox)");
             rows.next();)
            held.messages.push_back({mailIn(rows), rows.text(3)});
        return held;
    }

    qint64 balanceKnownAt(Instant at) override {
        return m_pool.borrow()
            ->integer("SELECT sum(cents) FROM entry WHERE recorded_at <= ?", {at})
            .value_or(0);
    }

private:
    [[nodiscard]] bool is(HandlerKind kind) const { return m_mistake == kind; }
    static Mail mailIn(const Rows& rows) { return {rows.text(0), int(rows.integer(1)), rows.integer(2)}; }
    static bool isSeen(Database& database, const QString& key) {
        return database.integer("SELECT 1 FROM seen WHERE key = ?", {key}).has_value();
    }

    [[nodiscard]] QString keyOf(const Job& job) const {
        if (is(HandlerKind::HashKey))
            return asText(sha256({job.request.maskedHead(), job.request.body}).toHex().left(10));
        return asText(JsonDocument(job.request.body).root()["event_id"].optionalId());
    }

    Mail write(Database& database, Job& job) {
        const Mail mail{"msg_" + asText(m_world.newId().toHex()), job.event.id, job.event.cents};
        const bool hasOutbox = !is(HandlerKind::SendBeforeCommit) && !is(HandlerKind::SendAfterCommit);
        if (is(HandlerKind::EditInPlace) &&
            database.run("UPDATE entry SET cents = 0 WHERE event = ?", {job.event.voids}) > 0) {
            job.asked(Text::tr("UPDATE entry to 0"), Tone::Undone);
        } else {
            database.run("INSERT INTO entry SELECT ?, ?, max(?, ifnull(max(recorded_at), 0)), ? FROM entry",
                         {mail.event, mail.cents, m_world.now(), mail.id});
            job.asked(hasOutbox ? Text::tr("INSERT entry, message") : Text::tr("INSERT entry"));
        }
        if (hasOutbox)
            database.run("INSERT INTO outbox VALUES (?, ?, ?, 0, 0)", {mail.id, mail.event, mail.cents});
        return mail;
    }

    HandlerKind m_mistake;
    World m_world;
    RetryPolicy m_policy;
    Pool<Database> m_pool;
};

} // namespace

std::unique_ptr<Handler> makeTeachingHandler(HandlerKind kind, const QString& path, const World& world) {
    return std::make_unique<TeachingHandler>(kind, path, world);
}

} // namespace hl::sim
