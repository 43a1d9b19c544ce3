#pragma once

#include "sim/run.h"

namespace hl::sim {

struct CodeLine {
    Stage stage = Stage::Check;
    QString text;
    bool isMistake = false;
};

// A handler in a few lines, one for each of its steps.
std::vector<CodeLine> pseudoCode(HandlerKind handler);
QString describeHandler(HandlerKind handler);

} // namespace hl::sim
