#pragma once

#include "domain/world.h"

#include <mutex>

namespace hl {

// Time since some start, which nobody can set and which runs on while the machine sleeps.
Duration systemUptime();

// Empty unless the ledger is ahead of the clock.
QString describeClockBehind(Instant lastRecordedAt, Instant now);

// The machine's clock, except that it does not follow a jump of more than a day ahead. Recorded time never goes
// back, so one record stamped years ahead would date every later one there too. Safe on any thread.
class GuardedClock {
public:
    explicit GuardedClock(std::function<Instant()> wall, std::function<Duration()> uptime = systemUptime);

    Instant now();
    // What the machine's clock says, while that is not being followed.
    std::optional<Instant> ignoredTime();

private:
    std::function<Instant()> m_wall;
    std::function<Duration()> m_uptime;
    std::mutex m_mutex;
    Instant m_bootedAt; // By the last reading that was believed.
};

} // namespace hl
