#pragma once

#include "gui/widgets/count_tiles.h"
#include "gui/widgets/pane.h"

#include <QTabBar>

namespace hl::gui {

class OutboxPane : public Pane {
public:
    explicit OutboxPane(Session& session);
    bool reveal(const Link& link) override;

protected:
    void refresh() override;

private:
    [[nodiscard]] QString describeDestination() const;
    void resendSelection();

    Label* m_caption = identified(muted(), "destination");
    QTabBar* m_tabs = identified(new QTabBar, "outboxTabs", Text::tr("Messages or mailbox"));
    QPushButton* m_pause;
    CountTiles* m_tiles;
    ListView* m_messages;
    ListView* m_mailbox;
};

} // namespace hl::gui
