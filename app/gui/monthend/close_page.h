#pragma once

#include "gui/journal/entry_dialog.h"
#include "gui/widgets/pane.h"

namespace hl::gui {

// Closes a period, after saying what is unfinished, and reopens one.
class ClosePage : public Pane {
public:
    ClosePage(Session& session, const std::function<void()>& showLateEntries);

protected:
    void refresh() override;

private:
    void closeBooks();

    Label* m_state = identified(strong(), "closeState")->wrapped();
    TimeField* m_through;
    QLineEdit* m_person = personField();
    Label* m_verdict = identified(strong(), "closeVerdict")->wrapped();
    Label* m_warnings = identified(new Label, "closeWarnings")->wrapped();
    QPushButton* m_close;
    QPushButton* m_reopen;
    QPushButton* m_late;
    ListView* m_history;
    QDate m_lastDay;
    QStringList m_shownWarnings;
    Query m_query;
};

} // namespace hl::gui
