#pragma once

#include "sim/scenario.h"

#include <QFrame>

namespace hl::gui {

// A pop-up with the scenario's dials: the sender, the workers, and a rate for each kind of fault.
void showFaultSliders(QWidget* below, const sim::Scenario& scenario,
                      const std::function<void(const sim::Scenario&)>& changed);

} // namespace hl::gui
