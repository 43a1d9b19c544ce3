#pragma once

#include "domain/json_text.h"
#include "domain/world.h"
#include "sim/run.h"

namespace hl::sim {

struct Sweep {
    qint64 runs = 0;
    qint64 failedRuns = 0;
    std::map<ViolationKind, qint64> violations; // How many runs had each.
    std::optional<quint64> firstFailingSeed;
    QByteArray digest;

    [[nodiscard]] Json json() const;
    [[nodiscard]] QString summary() const;
};

inline constexpr qint64 mostRuns = 1'000'000;

// Runs the scenario with its own seed and the seeds after it, on every core.
Sweep sweep(const Scenario& scenario, HandlerKind handler, qint64 runs,
            const Progress& progress = ignoreProgress);

// Takes events, faults and workers away from a failing run for as long as it keeps its first violation.
Scenario shrink(const Run& failing, const Progress& progress = ignoreProgress);

} // namespace hl::sim
