#include "gui/attention/dismiss_dialog.h"

#include "ledger/decisions.h"

namespace hl::gui {

DismissDialog::DismissDialog(QWidget* parent, Session& session, const Concern& concern)
    : FormDialog(parent, fill(Text::tr("Dismiss item %1"), concern.id), printable(concern.detail),
                 Text::tr("Dismiss")),
      m_session(&session), m_concern(concern.id) {
    form().addRow(Text::tr("Note"), m_note);
    form().addRow(Text::tr("Your name"), m_person);
}

void DismissDialog::submit() {
    const Intent intent{m_person->text().trimmed(), m_note->text().trimmed(), {}};
    m_session->engine().write(
        [id = m_concern, intent](Transaction& transaction) { dismissConcern(transaction, id, intent); }, this,
        finisher());
}

} // namespace hl::gui
