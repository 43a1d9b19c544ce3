#pragma once

#include "gui/session/session.h"
#include "gui/trace/step_list.h"
#include "gui/widgets/parts.h"

namespace hl::gui {

// Beside every pane: the selected thing, its story, and what can be done about it.
class TraceView : public Panel {
public:
    explicit TraceView(Session& session);

private:
    void addActions();
    void refresh();
    void adopt(const Trace& trace, const Link& link);
    void showFacts();
    void retry();

    Session* m_session;
    Query m_query;
    Link m_link;
    Trace m_trace;
    Label* m_title = identified(headline(), "traceTitle")->elided();
    BadgeLabel* m_badge = identified(new BadgeLabel, "traceBadge");
    Label* m_summary = identified(muted(), "traceSummary")->wrapped();
    QGridLayout* m_facts = new QGridLayout;
    StepList* m_steps;
    QGridLayout* m_buttons = new QGridLayout;
    std::vector<std::pair<QPushButton*, std::function<bool()>>> m_actions;
};

} // namespace hl::gui
