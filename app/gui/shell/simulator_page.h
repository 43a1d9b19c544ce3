#pragma once

#include "gui/simulator/inspect_run.h"

#include <QTabBar>

namespace hl::gui {

// The playground, the grid, the lessons and the probe, under one row of tabs.
class SimulatorPage : public QWidget {
public:
    enum Tab : quint8 { Run, Grid, Lessons, Probe };
    SimulatorPage(Readers& readers, const OpenLedger& openLedger, const std::function<void()>& goBack);
    void showTab(Tab tab) { m_tabs->setCurrentIndex(tab); }

private:
    QTabBar* m_tabs;
};

} // namespace hl::gui
