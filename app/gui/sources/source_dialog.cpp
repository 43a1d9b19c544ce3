#include "gui/sources/source_dialog.h"

#include "ledger/setup.h"

namespace hl::gui {

SourceDialog::SourceDialog(QWidget* parent, Session& session, const std::optional<Source>& existing)
    : FormDialog(
          parent, existing ? fill(Text::tr("Change %1"), existing->name) : Text::tr("Add a source"),
          Text::tr(
              "A source is one sender, received at /hooks/NAME. Its secret is never stored in the ledger."),
          Text::tr("Save")),
      m_session(&session), m_isNew(!existing), m_fields(form(), existing, session.setup().sources) {}

void SourceDialog::submit() {
    const auto work = [source = m_fields.source(), secrets = m_fields.secrets(), isNew = m_isNew,
                       name = m_session->setup().localName](Transaction& transaction) {
        (isNew ? addSource : changeSource)(transaction, source);
        if (secrets)
            saveSecrets(name, source.name, *secrets);
    };
    m_session->engine().write(work, this, [this](const QString& error) {
        m_session->engine().reloadSecrets();
        finish(error);
    });
}

} // namespace hl::gui
