#pragma once

#include "gui/widgets/parts.h"

class QListWidget;

namespace hl::gui {

QStringList recentLedgers();
void rememberRecent(const QString& path);

class WelcomePage : public Panel {
public:
    struct Choice {
        QAction* action;
        const char* iconName;
        QString description;
    };
    WelcomePage(const std::vector<Choice>& choices, const std::function<void(const QString&)>& open);

protected:
    void showEvent(QShowEvent* event) override;

private:
    Label* m_recentTitle = strong(Text::tr("Recent"));
    QListWidget* m_recent;
};

} // namespace hl::gui
