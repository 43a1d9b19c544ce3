#pragma once

#include "sim/run.h"

namespace hl::sim {

// Judges the database and the subscriber against what the sender meant.
std::vector<Violation> judge(const Evidence& evidence);

} // namespace hl::sim
