#pragma once

#include "gui/widgets/pane.h"

#include <QCheckBox>

namespace hl::gui {

// What needs a person. The trace beside it explains the selected item and has the buttons that decide it.
class AttentionPane : public Pane {
public:
    explicit AttentionPane(Session& session);
    bool reveal(const Link& link) override;

protected:
    void refresh() override;

private:
    QCheckBox* m_showsDecided = identified(new QCheckBox(Text::tr("Show decided items")), "showDecided");
    ListView* m_list;
};

} // namespace hl::gui
