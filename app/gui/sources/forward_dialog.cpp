#include "gui/sources/forward_dialog.h"

namespace hl::gui {

ForwardDialog::ForwardDialog(QWidget* parent, Session& session, const QString& source)
    : FormDialog(parent, fill(Text::tr("Forward %1"), source),
                 Text::tr("Each delivery goes on to your server byte for byte, until this ledger is closed. "
                          "Send two copies to see what a retry does to it."),
                 Text::tr("Save")),
      m_session(&session), m_source(source) {
    const Forwarding now = session.engine().forwarding().value(source);
    m_url->setText(now.url.toString());
    m_copies->setRange(1, Forwarding::mostCopies);
    m_copies->setValue(now.copies);
    m_delay->setRange(0, int(Forwarding::longestDelay.count()));
    m_delay->setSingleStep(500);
    m_delay->setSuffix(Text::tr(" ms"));
    m_delay->setValue(int(now.delay.count()));
    form().addRow(Text::tr("Your server"), m_url);
    form().addRow(Text::tr("Copies"), row({{m_copies, 1}, muted(Text::tr("at once, after")), {m_delay, 1}}));
}

void ForwardDialog::submit() {
    const QUrl url = m_url->text().trimmed().isEmpty() ? QUrl() : http::parseUrl(m_url->text());
    m_session->engine().forward(m_source,
                                {url, m_copies->value(), std::chrono::milliseconds(m_delay->value())});
    finish({});
}

} // namespace hl::gui
