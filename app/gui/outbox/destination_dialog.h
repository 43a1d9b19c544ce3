#pragma once

#include "gui/session/session.h"
#include "gui/widgets/form_dialog.h"

namespace hl::gui {

class DestinationDialog : public FormDialog {
public:
    DestinationDialog(QWidget* parent, Session& session);

protected:
    void submit() override;

private:
    enum Choice : quint8 { Nowhere, Mailbox, Web };

    Session* m_session;
    QComboBox* m_choice = choice(
        "destinationKind", Text::tr("Publish to"),
        {Text::tr("Nowhere: messages wait"), Text::tr("The built-in mailbox"), Text::tr("A web address")});
    QLineEdit* m_url = field("url", Text::tr("Address"), "https://example.com/hooks/ledger");
    QLineEdit* m_secret = secretField("secret", Text::tr("Signing secret"), Text::tr("whsec_…, optional"));
};

} // namespace hl::gui
