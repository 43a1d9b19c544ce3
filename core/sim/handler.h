#pragma once

#include "domain/request.h"
#include "sim/task.h"
#include "sim/theatre.h"

namespace hl::sim {

// What a handler can do while it has one request in hand. Every co_await lets other work run.
class Job {
public:
    Job() = default;
    Q_DISABLE_COPY_MOVE(Job)
    virtual ~Job() = default;

    // A moment passes before this step, in which the worker may stall or crash.
    virtual Task step(Stage stage) = 0;
    // Runs `work`; whenever SQLite says the database is busy, waits for the lock and runs it again.
    virtual Task whenUnlocked(std::function<void()> work) = 0;
    // Sends a message and waits for the answer, which is then in `wasDelivered`.
    virtual Task send(Mail mail) = 0;
    virtual Task pause(Duration length) = 0;

    // These only report what the handler has just done, except that commitFails() decides a fault.
    virtual void began() = 0;
    virtual void asked(const QString& statement, Tone tone = Tone::Quiet) = 0;
    virtual bool commitFails() = 0;
    virtual void ended(bool isCommitted) = 0;
    virtual Task reply(int status, QString note) = 0;

    SentEvent event;
    Request request;
    bool wasDelivered = false;
};

// A webhook handler and its relay, on a real SQLite file of their own.
class Handler {
public:
    Handler() = default;
    Q_DISABLE_COPY_MOVE(Handler)
    virtual ~Handler() = default;

    virtual Task handle(Job& job) = 0;

    // The relay's two transactions, and when it next has work.
    virtual std::optional<Mail> lease() = 0;
    virtual void mark(const Mail& mail, bool wasDelivered) = 0;
    virtual std::optional<Instant> nextDue() = 0;

    virtual Books books() = 0;
    virtual qint64 balanceKnownAt(Instant at) = 0;
};

std::unique_ptr<Handler> makeSafeHandler(const QString& path, const World& world);
std::unique_ptr<Handler> makeTeachingHandler(HandlerKind kind, const QString& path, const World& world);

// Lends each job a connection of its own, so that transactions really contend.
template <class Connection>
class Pool {
public:
    explicit Pool(std::function<std::unique_ptr<Connection>()> open) : m_open(std::move(open)) {}

    std::shared_ptr<Connection> borrow() {
        const auto idle = std::ranges::find_if(m_all, [](const auto& each) { return each.use_count() == 1; });
        return idle != m_all.end() ? *idle : m_all.emplace_back(m_open());
    }

private:
    std::function<std::unique_ptr<Connection>()> m_open;
    std::vector<std::shared_ptr<Connection>> m_all;
};

} // namespace hl::sim
