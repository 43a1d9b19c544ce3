#pragma once

#include "gui/journal/entry_dialog.h"

namespace hl::gui {

class DismissDialog : public FormDialog {
public:
    DismissDialog(QWidget* parent, Session& session, const Concern& concern);

protected:
    void submit() override;

private:
    Session* m_session;
    ConcernId m_concern;
    QLineEdit* m_note = field("reason", Text::tr("Note"), Text::tr("Why nothing needs doing"));
    QLineEdit* m_person = personField();
};

} // namespace hl::gui
