#pragma once

#include "sim/run.h"

namespace hl::sim {

struct RunOptions {
    bool isDetailed = false; // Reads the tables after every commit, for showing.
    QString keepAs;          // Where to leave a safe run's ledger. Never overwrites.
};

// Plays a scenario out against one handler. The same scenario gives the same run, everywhere.
Run simulate(const Scenario& scenario, HandlerKind handler, const RunOptions& options = {});

} // namespace hl::sim
