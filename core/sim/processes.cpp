#include "sim/processes.h"

#include "outbox/retry_policy.h"
#include "sim/retry_schedule.h"
#include "store/database.h"

namespace hl::sim {

using namespace std::chrono_literals;
using Kind = Beat::Kind;

namespace {
constexpr Duration stepTime = 5ms;
constexpr Duration restartTime = 1s;

// Suspends a coroutine, and notes where to carry on from.
struct Suspension : std::suspend_always {
    explicit Suspension(std::coroutine_handle<>* place) : resumeAt(place) {}
    void await_suspend(std::coroutine_handle<> here) const { *resumeAt = here; }
    std::coroutine_handle<>* resumeAt;
};
} // namespace

// One request in a worker, or one turn of the relay.
class Processes::Process final : public Job, public std::enable_shared_from_this<Process> {
public:
    Process(Processes& owner, int ownLane) : lane(ownLane), m_owner(&owner), m_theatre(owner.m_theatre) {}

    void run(Task work) {
        m_task.emplace(std::move(work));
        m_resumeAt = m_task->handle();
        waker()();
    }

    Task relay() {
        std::optional<Mail> mail;
        const std::function<void()> lease = [&] { mail = m_owner->m_handler->lease(); };
        m_stage = Stage::Lease;
        co_await pause(stepTime);
        co_await whenUnlocked(lease);
        if (!mail)
            co_return;
        event.id = mail->event;
        attempt = m_owner->m_publishAttempts[event.id] + 1;
        asked(fill(Text::tr("lease %1"), mail->id.left(8)), Tone::Quiet);
        // A crash here uses up the attempt, or the same fault would strike for ever.
        m_owner->m_publishAttempts[event.id] = attempt;
        co_await step(Stage::Publish);
        m_owner->m_publishAttempts[event.id] = attempt - 1;
        co_await send(*mail);

        const std::function<void()> mark = [&] { m_owner->m_handler->mark(*mail, wasDelivered); };
        co_await step(Stage::Mark);
        co_await whenUnlocked(mark);
        m_owner->afterWrite();
        asked(wasDelivered ? Text::tr("mark as sent") : Text::tr("try again later"),
              wasDelivered ? Tone::Good : Tone::Caution);
    }

    Task pause(Duration length) override {
        m_theatre->after(length, waker());
        co_await Suspension(&m_resumeAt);
    }

    Task step(Stage stage) override {
        if (stage != Stage::AfterCommit) {
            const Duration length = stepTime + m_theatre->jitter(event.id, attempt, int(stage));
            co_await pause(length);
        }
        if (const Fault crash{FaultKind::Crash, event.id, attempt, stage}; m_theatre->strikes(crash)) {
            m_owner->crash(lane);
            co_await Suspension(&m_resumeAt);
        }
        m_stage = stage;
        if (stage == Stage::Write && strikes(FaultKind::SlowHandler)) {
            const Duration stall = RetrySchedule::of(m_theatre->run.scenario.sender).timeout +
                                   RetrySchedule::of(m_theatre->run.scenario.sender).gaps.front() + 2s;
            note(Kind::Wait, lane, fill(Text::tr("stalls for %1 s"), stall / 1s), Tone::Caution);
            co_await pause(stall);
        }
    }

    Task whenUnlocked(std::function<void()> work) override {
        for (bool hasWaited = false; !succeeds(work); hasWaited = true) {
            if (!hasWaited)
                note(Kind::Wait, lane, Text::tr("waits for the lock"), Tone::Waiting);
            m_owner->m_waitingForLock.push_back(waker());
            co_await Suspension(&m_resumeAt);
        }
    }

    Task send(Mail mail) override {
        const Duration wait = post(mail);
        co_await pause(wait);
        if (!wasDelivered)
            note(Kind::Note, lane, Text::tr("no answer in time"), Tone::Caution);
    }

    void began() override {
        holdsLock = true;
        note(Kind::Begin, DatabaseLane, "BEGIN", Tone::Quiet);
    }

    void asked(const QString& statement, Tone tone) override {
        note(Kind::Arrow, DatabaseLane, statement, tone);
        if (m_stage == Stage::SaveKey)
            showTablesNow();
    }

    bool commitFails() override { return strikes(FaultKind::FailedCommit); }

    void ended(bool isCommitted) override {
        holdsLock = false;
        note(isCommitted ? Kind::Commit : Kind::Rollback, DatabaseLane,
             isCommitted ? "COMMIT" : Text::tr("fails: ROLLBACK"), isCommitted ? Tone::Good : Tone::Bad);
        showTablesNow();
        if (isCommitted)
            m_owner->committed();
    }

    Task reply(int status, QString text) override {
        co_await step(Stage::Reply);
        std::exchange(answer, {})(lane, status, text);
    }

    int lane;
    int attempt = 0;
    bool holdsLock = false;
    Answer answer;

private:
    // Does nothing if the process has died meanwhile.
    std::function<void()> waker() {
        return [weak = weak_from_this()] {
            const auto self = weak.lock();
            if (!self)
                return;
            self->m_resumeAt.resume();
            if (!self->m_task->await_ready())
                return;
            self->m_task->await_resume();
            self->m_owner->m_running.remove(self);
            self->m_owner->wakeRelay();
        };
    }

    static bool succeeds(const std::function<void()>& work) {
        try {
            work();
            return true;
        } catch (const DatabaseFailure& failure) {
            if (!failure.isBusy())
                throw;
            return false;
        }
    }

    bool strikes(FaultKind kind) { return m_theatre->strikes(kind, event.id, attempt); }

    void showTablesNow() {
        m_owner->afterWrite();
        m_theatre->run.beats.back().books = m_theatre->books;
    }

    void note(Kind kind, int to, const QString& text, Tone tone) {
        std::vector<Fault> forks;
        if (m_stage != Stage::Lease && kind != Kind::Note)
            forks.push_back({FaultKind::Crash, event.id, attempt, m_stage});
        if (kind == Kind::Commit)
            forks.insert(forks.end(), {{FaultKind::Crash, event.id, attempt, Stage::AfterCommit},
                                       {FaultKind::FailedCommit, event.id, attempt}});
        if (m_stage == Stage::Write && kind == Kind::Arrow)
            forks.push_back({FaultKind::SlowHandler, event.id, attempt});
        m_theatre->record({kind, lane, to, text, tone, m_stage, forks});
    }

    // Puts a message on its way, and returns how long its sender waits.
    Duration post(const Mail& mail) {
        const int tries = ++m_owner->m_publishAttempts[mail.event];
        const Duration timeout = RetryPolicy().timeout;
        Theatre& theatre = *m_theatre;
        const auto hits = [&](FaultKind kind) { return theatre.strikes(kind, mail.event, tries); };
        const auto fork = [&](FaultKind kind) { return Fault{kind, mail.event, tries}; };
        const QString name = fill("%1: %2", mail.id.left(8), dollars(mail.cents).display());
        const auto arrive = [&theatre, mail, name, from = lane,
                             stage = m_stage](const std::vector<Fault>& forks) {
            Evidence& evidence = theatre.run.evidence;
            const bool isKnown = theatre.run.scenario.subscriberDeduplicates &&
                                 std::ranges::count(evidence.effects, mail.id, &Mail::id) > 0;
            ++evidence.messagesReceived;
            if (!isKnown)
                evidence.effects.push_back(mail);
            theatre.record({Kind::Arrow, from, SubscriberLane,
                            isKnown ? fill(Text::tr("%1 again: ignored"), mail.id.left(8)) : name,
                            isKnown ? Tone::Repeat : Tone::Quiet, stage, forks});
        };

        wasDelivered = false;
        if (hits(FaultKind::SubscriberDown)) {
            theatre.record({Kind::Lost,
                            lane,
                            SubscriberLane,
                            fill(Text::tr("%1 lost"), mail.id.left(8)),
                            Tone::Bad,
                            m_stage,
                            {}});
            return timeout;
        }
        if (hits(FaultKind::LateMessage)) {
            theatre.record({Kind::Late,
                            lane,
                            SubscriberLane,
                            fill(Text::tr("%1 held up"), mail.id.left(8)),
                            Tone::Caution,
                            m_stage,
                            {}});
            theatre.after(timeout + 5s, [arrive] { arrive({}); });
            return timeout;
        }
        arrive({fork(FaultKind::SubscriberDown),
                fork(FaultKind::LateMessage),
                fork(FaultKind::DuplicateMessage),
                {FaultKind::Crash, event.id, attempt, m_stage}});
        if (hits(FaultKind::DuplicateMessage))
            arrive({});
        const bool isLost = hits(FaultKind::LostAck);
        if (isLost || hits(FaultKind::LateAck)) {
            theatre.record({isLost ? Kind::Lost : Kind::Late,
                            SubscriberLane,
                            lane,
                            isLost ? Text::tr("200 lost") : Text::tr("200 held up"),
                            isLost ? Tone::Bad : Tone::Caution,
                            m_stage,
                            {}});
            return timeout;
        }
        wasDelivered = true;
        theatre.record({Kind::Arrow,
                        SubscriberLane,
                        lane,
                        "200",
                        Tone::Good,
                        m_stage,
                        {fork(FaultKind::LostAck), fork(FaultKind::LateAck)}});
        return 20ms;
    }

    Processes* m_owner;
    Theatre* m_theatre;
    Stage m_stage = Stage::Begin;
    std::coroutine_handle<> m_resumeAt;
    std::optional<Task> m_task;
};

Processes::Processes(Theatre& theatre, Handler& handler, bool isDetailed)
    : m_theatre(&theatre), m_handler(&handler), m_isDetailed(isDetailed) {
    afterWrite();
}

Processes::~Processes() = default;

bool Processes::isWriting() const {
    return std::ranges::any_of(m_running, [](const auto& process) { return process->holdsLock; });
}

Processes::Process& Processes::start(int lane) {
    return *m_running.emplace_back(std::make_shared<Process>(*this, lane));
}

void Processes::handle(int worker, const SentEvent& event, int attempt, Request request, Answer answer) {
    Process& process = start(worker);
    process.event = event;
    process.attempt = attempt;
    process.request = std::move(request);
    process.answer = std::move(answer);
    process.run(m_handler->handle(process));
}

void Processes::afterWrite() {
    if (m_isDetailed)
        m_theatre->books = std::make_shared<Books>(m_handler->books());
    for (const auto& wake : std::exchange(m_waitingForLock, {}))
        m_theatre->after({}, wake);
}

// The relay polls in real life. Here it sleeps until it has work, so that a run can end.
void Processes::wakeRelay() {
    constexpr Duration pollTime = 50ms;
    const auto isBusy = [this] {
        return !isUp(RelayLane) ||
               std::ranges::any_of(m_running, [](const auto& process) { return process->lane == RelayLane; });
    };
    const std::optional<Instant> due = isBusy() ? std::nullopt : m_handler->nextDue();
    if (!due)
        return;
    const Duration alarm =
        m_theatre->elapsed() +
        std::max(pollTime, std::chrono::ceil<std::chrono::milliseconds>(*due - m_theatre->world().now()) + 0us);
    if (m_relayAlarm && *m_relayAlarm <= alarm)
        return;
    m_relayAlarm = alarm;
    m_theatre->after(alarm - m_theatre->elapsed(), [this, alarm, isBusy] {
        if (m_relayAlarm != alarm)
            return;
        m_relayAlarm.reset();
        if (!isBusy()) {
            Process& process = start(RelayLane);
            process.run(process.relay());
        }
    });
}

// The process that asks for the crash is still running, and its waker keeps it alive until it has stopped.
void Processes::crash(int lane) {
    std::vector<std::shared_ptr<Process>> dying;
    std::ranges::copy_if(m_running, std::back_inserter(dying),
                         [&](const auto& process) { return process->lane == lane; });
    m_running.remove_if([&](const auto& process) { return process->lane == lane; });
    const bool heldLock = std::ranges::any_of(dying, [](const auto& process) { return process->holdsLock; });
    m_down.insert(lane);
    m_theatre->record({Kind::Crash,
                       lane,
                       lane,
                       heldLock ? Text::tr("crash: ROLLBACK") : Text::tr("crash"),
                       Tone::Bad,
                       {},
                       {}});
    for (const auto& process : dying)
        if (process->answer)
            m_theatre->after(1ms, [answer = process->answer, lane] { answer(lane, 0, {}); });
    m_theatre->after({}, [this] {
        afterWrite();
        wakeRelay();
    });
    m_theatre->after(restartTime, [this, lane] {
        m_down.erase(lane);
        m_theatre->record({Kind::Restart, lane, lane, Text::tr("restarts"), Tone::Quiet, {}, {}});
        wakeRelay();
    });
}

} // namespace hl::sim
