#pragma once

#include "domain/world.h"
#include "probe/plan.h"

namespace hl::probe {

// Runs the checks, with an event loop on this thread, and gives each verdict as it is reached.
// Throws BadInput if the plan is wrong, or the endpoint or its effects cannot be reached.
std::vector<Verdict> runProbe(const Plan& plan, const std::function<void(const Verdict&)>& reached = {},
                              const Progress& progress = ignoreProgress);

} // namespace hl::probe
