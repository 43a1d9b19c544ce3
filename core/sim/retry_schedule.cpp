#include "sim/retry_schedule.h"

#include "domain/error.h"
#include "domain/text.h"

namespace hl::sim {

using namespace std::chrono;

namespace {

// For senders that publish only a total and "exponential": gaps that double, up to `longest`.
std::vector<Duration> doubling(Duration first, Duration longest, Duration total) {
    std::vector<Duration> gaps;
    for (Duration gap = first; (total -= gap) >= 0s; gap = std::min(gap * 2, longest))
        gaps.push_back(gap);
    return gaps;
}

const std::vector<RetrySchedule>& schedules() {
    static const std::vector<RetrySchedule> all{
        {"standard-webhooks", 15s, {5s, 5min, 30min, 2h, 5h, 10h, 14h, 20h, 24h}},
        {"svix", 15s, {5s, 5min, 30min, 2h, 5h, 10h, 10h}},
        {"adyen", 10s, {9s, 18s, 27s, 2min, 5min, 10min, 15min, 30min, 1h, 2h, 4h, 8h}},
        {"square", 10s, {1min, 2min, 4min, 8min, 16min, 32min, 1h, 2h, 4h, 8h, 8h}},
        {"stripe", 30s, doubling(1min, 24h, 72h)},
        {"razorpay", 5s, doubling(1min, 8h, 24h)},
        {"paddle", 5s, doubling(1min, 80min, 72h)},
        {"shopify", 5s, doubling(56s, 2h, 4h)}};
    return all;
}

} // namespace

const RetrySchedule& RetrySchedule::of(const QString& name) {
    const auto found = std::ranges::find(schedules(), name, &RetrySchedule::name);
    if (found == schedules().end())
        throw BadInput(fill(Text::tr("\"%1\" is not one of: %2."), shortened(name), names().join(", ")));
    return *found;
}

QStringList RetrySchedule::names() {
    QStringList all;
    for (const RetrySchedule& schedule : schedules())
        all << schedule.name;
    return all;
}

} // namespace hl::sim
