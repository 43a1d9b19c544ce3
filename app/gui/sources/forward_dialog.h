#pragma once

#include "gui/session/session.h"
#include "gui/widgets/form_dialog.h"

#include <QSpinBox>

namespace hl::gui {

// Passes a source's deliveries on to the developer's own server, or stops doing so.
class ForwardDialog : public FormDialog {
public:
    ForwardDialog(QWidget* parent, Session& session, const QString& source);

protected:
    void submit() override;

private:
    Session* m_session;
    QString m_source;
    QLineEdit* m_url =
        field("forwardUrl", Text::tr("Your server"), Text::tr("http://127.0.0.1:3000/webhook; empty to stop"));
    QSpinBox* m_copies = identified(new QSpinBox, "forwardCopies", Text::tr("Copies"));
    QSpinBox* m_delay = identified(new QSpinBox, "forwardDelay", Text::tr("Delay"));
};

} // namespace hl::gui
