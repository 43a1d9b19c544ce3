#include "domain/guarded_clock.h"

#include "domain/text.h"
#include "domain/zone.h"

#include <ctime>

namespace hl {

namespace {
constexpr auto longestJump = std::chrono::hours(24);
} // namespace

Duration systemUptime() {
#ifdef CLOCK_BOOTTIME // Linux's steady clock stops during sleep.
    timespec time{};
    (void)clock_gettime(CLOCK_BOOTTIME, &time); // It fails only for a clock that does not exist.
    return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec / 1000);
#else
    return std::chrono::floor<Duration>(std::chrono::steady_clock::now().time_since_epoch());
#endif
}

QString describeClockBehind(Instant lastRecordedAt, Instant now) {
    if (lastRecordedAt <= now + std::chrono::seconds(5))
        return {};
    return fill(
        Text::tr(
            "This machine's clock is behind the ledger, so new records are stamped %1 until it catches up."),
        Zone().formatWithZone(lastRecordedAt));
}

GuardedClock::GuardedClock(std::function<Instant()> wall, std::function<Duration()> uptime)
    : m_wall(std::move(wall)), m_uptime(std::move(uptime)), m_bootedAt(m_wall() - m_uptime()) {}

Instant GuardedClock::now() {
    const std::scoped_lock lock(m_mutex);
    const Instant wall = m_wall();
    const Duration uptime = m_uptime();
    const Duration jump = wall - (m_bootedAt + uptime);
    if (jump > longestJump)
        return m_bootedAt + uptime;
    // A long step back is not remembered, so that its correction is not taken for a jump ahead.
    if (jump >= -longestJump)
        m_bootedAt = wall - uptime;
    return wall;
}

std::optional<Instant> GuardedClock::ignoredTime() {
    const Instant wall = m_wall();
    return wall - now() > longestJump ? std::optional(wall) : std::nullopt;
}

} // namespace hl
