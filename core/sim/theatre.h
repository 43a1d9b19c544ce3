#pragma once

#include "domain/world.h"
#include "sim/chance.h"
#include "sim/run.h"

namespace hl::sim {

// The virtual clock, the faults and the record of one run.
class Theatre {
public:
    explicit Theatre(const Scenario& scenario);

    // What is due at the same time happens in the order it was asked for.
    void after(Duration delay, std::function<void()> action);
    void playOut();
    [[nodiscard]] Duration elapsed() const { return m_now; }

    // The machines' own clock, which a fault can set back.
    [[nodiscard]] const World& world() const { return m_world; }
    [[nodiscard]] bool isClockBehind() const { return m_world.now() < m_latestWallTime; }
    void setClockBack(Duration by);

    // Whether this fault strikes, by the scenario's list or by its rates. Chance is a hash of the seed and
    // the fault, never a sequence, so no draw depends on another.
    std::optional<Fault> strikes(const Fault& candidate);
    bool strikes(FaultKind kind, int event, int attempt) { return strikes({kind, event, attempt}).has_value(); }
    [[nodiscard]] Duration jitter(int event, int attempt, int salt) const;

    void record(Beat beat);

    Run run;
    qint64 trueBalance = 0;
    std::shared_ptr<const Books> books;

private:
    [[nodiscard]] quint64 draw(std::initializer_list<qint64> parts) const;

    Scenario m_planned;
    std::multimap<Duration, std::function<void()>> m_agenda;
    Duration m_now{};
    Duration m_skew{};
    Instant m_latestWallTime;
    Chance m_ids;
    World m_world;
};

} // namespace hl::sim
