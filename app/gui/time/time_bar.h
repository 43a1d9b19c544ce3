#pragma once

#include "gui/session/session.h"
#include "gui/time/time_field.h"
#include "gui/widgets/parts.h"

namespace hl::gui {

// The two time controls and the activity strip. It turns amber whenever the panes show the past.
class TimeBar : public Panel {
public:
    explicit TimeBar(Session& session);
    void focusKnownAt();

private:
    void showView();

    Session* m_session;
    TimeField* m_knownAt;
    TimeField* m_effective;
    QPushButton* m_live;
    QPushButton* m_unzoom;
    BadgeLabel* m_state = identified(new BadgeLabel, "timeState");
    Label* m_caption = identified(muted(), "timeCaption")->elided();
};

} // namespace hl::gui
