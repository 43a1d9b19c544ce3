#pragma once

#include "gui/session/session.h"
#include "gui/widgets/parts.h"

#include <QListWidget>

namespace hl::gui {

// The ledger's name and nature, its panes, and whether it is listening.
class Sidebar : public Panel {
public:
    Sidebar(Session& session, const std::function<void()>& resetSample);

    void addPane(const QString& iconName, const QString& title);
    void setCount(int pane, qint64 count);
    QListWidget& panes() { return *m_panes; }

protected:
    void changeEvent(QEvent* event) override;

private:
    void showState();

    Session* m_session;
    QListWidget* m_panes = identified(new QListWidget, "panes", Text::tr("Panes"));
    BadgeLabel* m_listening = identified(new BadgeLabel, "listening");
    Label* m_address = muted()->elided();
    QPushButton* m_toggle;
};

} // namespace hl::gui
