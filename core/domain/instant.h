#pragma once

#include <QString>

#include <chrono>
#include <optional>

namespace hl {

using Duration = std::chrono::microseconds;
using Instant = std::chrono::sys_time<Duration>;

using Span = std::pair<Instant, Instant>;

inline constexpr Instant endOfTime = Instant::max();

constexpr Instant fromMicros(qint64 micros) {
    return Instant(Duration(micros));
}
constexpr qint64 toMicros(Instant at) {
    return at.time_since_epoch().count();
}
constexpr qint64 toSeconds(Instant at) {
    return std::chrono::floor<std::chrono::seconds>(at).time_since_epoch().count();
}

// Empty outside the years 1970 to 9999, which catches milliseconds sent as seconds.
std::optional<Instant> fromSeconds(qint64 unixSeconds);

// Needs an offset or Z. Digits past the microsecond are dropped, never rounded.
std::optional<Instant> parseRfc3339(const QString& text);

// RFC 3339, or Unix seconds or milliseconds. Their lengths tell those two apart.
std::optional<Instant> parseMachineTime(const QString& text);

// UTC, with six fractional digits.
QString toRfc3339(Instant at);

} // namespace hl
