#pragma once

#include "reports/trace.h"

#include <QListWidget>

namespace hl::gui {

// A trace's steps down a line. Those after the time cursor are set apart. Activating a step follows its link.
class StepList : public QListWidget {
public:
    StepList(Zone zone, const std::function<void(const Link&)>& follow);
    void showSteps(std::vector<TraceStep> steps, const Link& current);

private:
    class Painter;
    Zone m_zone;
    std::vector<TraceStep> m_steps;
    Link m_current;
};

} // namespace hl::gui
