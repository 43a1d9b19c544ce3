#pragma once

#include "sim/handler.h"

#include <list>
#include <set>

namespace hl::sim {

// The receiving side of a run: the workers, the relay and the subscriber, around one handler.
class Processes {
public:
    using Answer = std::function<void(int worker, int status, const QString& note)>;

    Processes(Theatre& theatre, Handler& handler, bool isDetailed);
    Q_DISABLE_COPY_MOVE(Processes)
    ~Processes();

    [[nodiscard]] bool isUp(int worker) const { return !m_down.contains(worker); }
    [[nodiscard]] bool isWriting() const;

    // `answer` is called when the handler replies, and with status 0 if its worker dies first.
    void handle(int worker, const SentEvent& event, int attempt, Request request, Answer answer);

    std::function<void()> committed;

private:
    class Process;
    Process& start(int lane);
    void wakeRelay();
    void afterWrite();
    void crash(int lane);

    Theatre* m_theatre;
    Handler* m_handler;
    bool m_isDetailed;
    std::list<std::shared_ptr<Process>> m_running;
    std::set<int> m_down;
    std::map<int, int> m_publishAttempts;
    std::vector<std::function<void()>> m_waitingForLock;
    std::optional<Duration> m_relayAlarm;
};

} // namespace hl::sim
