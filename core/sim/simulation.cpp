#include "sim/simulation.h"

#include "domain/json_text.h"
#include "sim/checker.h"
#include "sim/processes.h"
#include "sim/retry_schedule.h"
#include "store/store.h"

namespace hl::sim {

using namespace std::chrono_literals;
using Kind = Beat::Kind;

namespace {

constexpr Duration networkTime = 10ms;

// The sender and the network on its side: it retries each event on its schedule until it hears a success.
class SendingSide {
public:
    SendingSide(Theatre& theatre, Processes& processes)
        : m_theatre(&theatre), m_processes(&processes),
          m_schedule(&RetrySchedule::of(theatre.run.scenario.sender)) {
        for (const SentEvent& event : theatre.run.scenario.events) {
            const size_t index = theatre.run.evidence.sent.size();
            theatre.run.evidence.sent.push_back({event});
            theatre.after(event.at, [this, index, cents = event.cents] {
                m_theatre->trueBalance += cents;
                attempt(index, 0);
            });
        }
    }

    std::function<void()> clockWentBack;

private:
    struct Exchange {
        size_t index = 0;
        int attempt = 0;
        std::function<void(int status)> settle; // Called once: with the reply, or with 0 when none will come.
    };

    Evidence::Sent& sent(size_t index) { return m_theatre->run.evidence.sent[index]; }
    void note(const QString& text, Tone tone) {
        m_theatre->record({Kind::Note, SenderLane, SenderLane, text, tone, {}, {}});
    }
    static void settle(Exchange& exchange, int status) {
        if (exchange.settle)
            std::exchange(exchange.settle, {})(status);
    }

    void attempt(size_t index, size_t retries) {
        const auto exchange = std::make_shared<Exchange>(Exchange{
            index, 0, [=, this](int status) {
                Evidence::Sent& record = sent(index);
                record.isRefused = status == 400;
                record.errors += status == 500 ? 1 : 0;
                if (record.isRefused)
                    note(fill(Text::tr("evt_%1 is refused"), record.event.id), Tone::Caution);
                else if (status != 200 && retries == m_schedule->gaps.size())
                    note(fill(Text::tr("gives up on evt_%1"), record.event.id), Tone::Bad);
                else if (status != 200)
                    m_theatre->after(m_schedule->gaps[retries], [=, this] { attempt(index, retries + 1); });
            }});
        m_theatre->after(m_schedule->timeout, [this, exchange] {
            if (exchange->settle)
                note(fill(Text::tr("evt_%1 times out"), sent(exchange->index).event.id), Tone::Caution);
            settle(*exchange, 0);
        });
        transmit(exchange);
    }

    [[nodiscard]] Request requestFor(const SentEvent& event, bool hasFreshTime) const {
        const Instant happened = startOfRun + event.at;
        const Json data =
            event.voids != 0
                ? Json::object({{"event_id", fill("evt_%1", event.voids)}, {"reason", "Charged by mistake"}})
                : Json::object({{"amount", dollars(event.cents)}, {"currency", "USD"}});
        return {.target = "/hooks/shop",
                .body = Json::object({{"event_id", event.hasKey ? Json(fill("evt_%1", event.id)) : nullptr},
                                      {"type", event.voids != 0 ? "void" : "payment"},
                                      {"occurred_at", happened},
                                      {"sent_at", hasFreshTime ? startOfRun + m_theatre->elapsed() : happened},
                                      {"data", data}})
                            .text};
    }

    void transmit(const std::shared_ptr<Exchange>& exchange) {
        const SentEvent event = sent(exchange->index).event;
        const int number = exchange->attempt = ++sent(exchange->index).requests;
        const int worker = ((event.id + number - 2) % m_theatre->run.scenario.workers) + 1;
        const auto hits = [&](FaultKind kind) { return m_theatre->strikes(kind, event.id, number); };
        const bool isFresh = number > 1 && hits(FaultKind::FreshTimestamp);
        QString name = event.voids != 0
                           ? fill(Text::tr("evt_%1: void evt_%2"), event.id, event.voids)
                           : fill("%1: %2", event.hasKey ? fill("evt_%1", event.id) : Text::tr("no key"),
                                  dollars(event.cents).display());
        if (number > 1)
            name = fill(isFresh ? Text::tr("evt_%1 again, new time") : Text::tr("evt_%1 again"), event.id);

        if (hits(FaultKind::ClockBack)) {
            m_theatre->setClockBack(30s);
            m_theatre->record({Kind::Note,
                               DatabaseLane,
                               DatabaseLane,
                               Text::tr("clock steps back 30 s"),
                               Tone::Caution,
                               {},
                               {}});
            clockWentBack();
        }
        if (const auto duplicate = m_theatre->strikes({FaultKind::Duplicate, event.id, number}))
            m_theatre->after(duplicate->gap, [this, index = exchange->index] {
                transmit(std::make_shared<Exchange>(Exchange{index, 0, {}}));
            });
        if (hits(FaultKind::LostRequest)) {
            m_theatre->record(
                {Kind::Lost, SenderLane, worker, fill(Text::tr("evt_%1 lost"), event.id), Tone::Bad, {}, {}});
            return;
        }
        Duration delay = networkTime + m_theatre->jitter(event.id, number, -1);
        if (const bool isLate = hits(FaultKind::LateRequest); isLate || hits(FaultKind::Reorder)) {
            delay += isLate ? m_schedule->timeout + m_schedule->gaps.front() + 2s : 2s;
            m_theatre->record({Kind::Late,
                               SenderLane,
                               worker,
                               fill(Text::tr("evt_%1 held up"), event.id),
                               Tone::Caution,
                               {},
                               {}});
        }
        m_theatre->after(delay, [=, this, request = requestFor(event, isFresh)] {
            if (!m_processes->isUp(worker)) {
                m_theatre->record({Kind::Lost,
                                   SenderLane,
                                   worker,
                                   fill(Text::tr("evt_%1: nobody there"), event.id),
                                   Tone::Bad,
                                   {},
                                   {}});
                settle(*exchange, 0);
                return;
            }
            m_theatre->record({Kind::Arrow,
                               SenderLane,
                               worker,
                               name,
                               number > 1 ? Tone::Repeat : Tone::Quiet,
                               {},
                               {{FaultKind::LostRequest, event.id, number},
                                {FaultKind::LateRequest, event.id, number},
                                {FaultKind::Duplicate, event.id, number}}});
            m_processes->handle(worker, event, number, request,
                                std::bind_front(&SendingSide::hear, this, exchange));
        });
    }

    void hear(const std::shared_ptr<Exchange>& exchange, int worker, int status, const QString& remark) {
        const int id = sent(exchange->index).event.id;
        const int number = exchange->attempt;
        if (status == 0) {
            settle(*exchange, 0);
        } else if (m_theatre->strikes(FaultKind::LostReply, id, number)) {
            m_theatre->record({Kind::Lost,
                               worker,
                               SenderLane,
                               fill(Text::tr("%1 lost"), status),
                               Tone::Bad,
                               Stage::Reply,
                               {}});
        } else if (m_theatre->strikes(FaultKind::LateReply, id, number)) {
            m_theatre->record({Kind::Late,
                               worker,
                               SenderLane,
                               fill(Text::tr("%1 held up"), status),
                               Tone::Caution,
                               Stage::Reply,
                               {}});
        } else {
            m_theatre->record({Kind::Arrow,
                               worker,
                               SenderLane,
                               fill("%1 %2", status, remark),
                               status == 200 ? Tone::Good : Tone::Bad,
                               Stage::Reply,
                               {{FaultKind::LostReply, id, number},
                                {FaultKind::LateReply, id, number},
                                {FaultKind::Crash, id, number, Stage::Reply}}});
            sent(exchange->index).isAcknowledged |= status == 200;
            settle(*exchange, status);
        }
    }

    Theatre* m_theatre;
    Processes* m_processes;
    const RetrySchedule* m_schedule;
};

// Writes a balance down during the run, and asks about the same moment again at its end.
class Auditor {
public:
    Auditor(Theatre& theatre, Processes& processes, Handler& handler)
        : m_theatre(&theatre), m_processes(&processes), m_handler(&handler) {
        // Half a millisecond on, where nothing else is ever recorded.
        for (const Duration at : theatre.run.scenario.audits)
            theatre.after(at + 500us, [this] { look(); });
        processes.committed = [this] { settle(); };
    }

    // An answer is provisional until something later is recorded, and a clock that goes back can still add to
    // it.
    void forgetProvisional() { audits().resize(m_settled); }

    void askAgain() {
        for (Evidence::Audit& audit : audits()) {
            audit.answerNow = m_handler->balanceKnownAt(audit.about);
            m_theatre->record({Kind::Note,
                               DatabaseLane,
                               DatabaseLane,
                               fill(Text::tr("audit again: %1 was %2"), Zone().format(audit.about, "HH:mm"),
                                    dollars(audit.answerNow).display()),
                               audit.answerNow == audit.answerThen ? Tone::Good : Tone::Bad,
                               {},
                               {}});
        }
    }

private:
    std::vector<Evidence::Audit>& audits() { return m_theatre->run.evidence.audits; }

    void look() {
        if (m_processes->isWriting() || m_theatre->isClockBehind()) {
            m_theatre->after(1s, [this] { look(); });
            return;
        }
        const Instant now = m_theatre->world().now();
        audits().push_back({now, m_handler->balanceKnownAt(now)});
        m_bookingsAtLook = m_handler->books().bookings.size();
        m_theatre->record(
            {Kind::Note,
             DatabaseLane,
             DatabaseLane,
             fill(Text::tr("audit: balance is %1"), dollars(audits().back().answerThen).display()),
             Tone::Waiting,
             {},
             {}});
    }

    void settle() {
        if (m_settled < audits().size() && m_handler->books().bookings.size() > m_bookingsAtLook)
            m_settled = audits().size();
    }

    Theatre* m_theatre;
    Processes* m_processes;
    Handler* m_handler;
    size_t m_settled = 0;
    size_t m_bookingsAtLook = 0;
};

} // namespace

Run simulate(const Scenario& scenario, HandlerKind handler, const RunOptions& options) {
    if (!options.keepAs.isEmpty() && handler != HandlerKind::Safe)
        throw BadInput(Text::tr("Only the safe handler writes a real ledger."));
    const QTemporaryDir folder;
    const QString path = folder.filePath("run.db");
    Theatre theatre(scenario);
    theatre.run.handler = handler;
    const auto code = handler == HandlerKind::Safe ? makeSafeHandler(path, theatre.world())
                                                   : makeTeachingHandler(handler, path, theatre.world());
    Processes processes(theatre, *code, options.isDetailed);
    SendingSide sender(theatre, processes);
    Auditor auditor(theatre, processes, *code);
    sender.clockWentBack = [&] { auditor.forgetProvisional(); };
    theatre.playOut();
    auditor.askAgain();

    theatre.run.evidence.books = code->books();
    theatre.run.violations = judge(theatre.run.evidence);
    if (!options.keepAs.isEmpty())
        Store(path, Access::Read).copyTo(options.keepAs);
    return std::move(theatre.run);
}

} // namespace hl::sim
