#pragma once

#include "gui/session/session.h"
#include "sim/scenario.h"

namespace hl::gui {

using OpenLedger = std::function<void(const QString& path, const std::function<void(Session&)>& whenOpen)>;

// Runs the safe handler again, keeps its ledger until the program ends, and opens it at the run's first audit.
void inspectRun(Query& query, const sim::Scenario& scenario, const OpenLedger& open);

} // namespace hl::gui
