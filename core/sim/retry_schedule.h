#pragma once

#include "domain/instant.h"

#include <QStringList>

#include <vector>

namespace hl::sim {

// How long a real sender waits for a reply, and between its attempts.
struct RetrySchedule {
    QString name;
    Duration timeout{};
    std::vector<Duration> gaps;

    static const RetrySchedule& of(const QString& name); // Throws BadInput.
    static QStringList names();
};

} // namespace hl::sim
