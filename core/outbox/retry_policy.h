#pragma once

#include "domain/instant.h"

#include <QByteArray>

#include <vector>

namespace hl {

struct RetryPolicy {
    std::chrono::milliseconds timeout = std::chrono::seconds(10);
    std::vector<Duration> delays = standardDelays(); // After the last, the message is dead.

    static std::vector<Duration> standardDelays();

    // Longer than an attempt can take, so that two relays never send one message at the same time.
    [[nodiscard]] Duration lease() const { return timeout + (timeout / 2); }

    // When to try after the `failures`-th failure in a row; empty when the message is dead.
    [[nodiscard]] std::optional<Instant> nextTry(qint64 failures, const QByteArray& retryAfter, Instant now,
                                                 quint64 jitter) const;
};

} // namespace hl
