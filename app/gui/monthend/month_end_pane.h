#pragma once

#include "gui/monthend/handover_page.h"
#include "gui/monthend/reconcile_pages.h"
#include "gui/widgets/pane.h"

#include <QTabBar>

namespace hl::gui {

// The four steps of a month end, in their order.
class MonthEndPane : public Pane {
public:
    MonthEndPane(Session& session, const std::function<void()>& showLateEntries);
    HandoverPage& showHandover();
    [[nodiscard]] bool usesTrace() const override { return m_steps->currentIndex() == 0; }
    QTabBar& steps() { return *m_steps; }

protected:
    void refresh() override;

private:
    QTabBar* m_steps = identified(new QTabBar, "monthEndSteps", Text::tr("Steps of the month end"));
    ReconcilePages* m_reconcile;
    HandoverPage* m_handover;
    Label* m_onlyLooking = identified(new Label, "onlyLooking")->elided();
};

} // namespace hl::gui
