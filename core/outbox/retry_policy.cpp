#include "outbox/retry_policy.h"

#include <QDateTime>

namespace hl {

using namespace std::chrono_literals;

namespace {

// Seconds or an HTTP date. Capped, so that one odd reply cannot park a message for years.
Duration askedDelay(const QByteArray& retryAfter, Instant now) {
    bool isSeconds = false;
    qint64 seconds = retryAfter.toLongLong(&isSeconds);
    if (!isSeconds) {
        const auto date =
            QDateTime::fromString(QString::fromLatin1(retryAfter).replace("GMT", "+0000"), Qt::RFC2822Date);
        seconds = date.isValid() ? date.toSecsSinceEpoch() - toSeconds(now) : 0;
    }
    return std::clamp<std::chrono::seconds>(std::chrono::seconds(seconds), 0s, 24h);
}

} // namespace

std::vector<Duration> RetryPolicy::standardDelays() {
    return {1s, 3s, 10s, 1min, 5min, 30min, 2h, 5h, 10h, 14h, 20h, 24h};
}

std::optional<Instant> RetryPolicy::nextTry(qint64 failures, const QByteArray& retryAfter, Instant now,
                                            quint64 jitter) const {
    if (failures < 1 || failures > std::ssize(delays))
        return std::nullopt;
    const Duration delay = delays[size_t(failures - 1)] * qint64(800 + (jitter % 401)) / 1000;
    return now + std::max(delay, askedDelay(retryAfter, now));
}

} // namespace hl
