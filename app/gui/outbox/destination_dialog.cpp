#include "gui/outbox/destination_dialog.h"

#include "senders/standard_webhooks.h"
#include "store/settings.h"

namespace hl::gui {

DestinationDialog::DestinationDialog(QWidget* parent, Session& session)
    : FormDialog(
          parent, Text::tr("Where messages go"),
          fill(Text::tr(
                   "Messages that are waiting (%1) go there too. The address and secret stay on this machine; "
                   "the ledger records only the host's name."),
               grouped(session.view().latest.tally.pending())),
          Text::tr("Save")),
      m_session(&session) {
    const Consent& consent = session.engine().consent();
    // A practice ledger must never speak to a real subscriber.
    if (!session.setup().purpose.isEmpty())
        m_choice->removeItem(Web);
    m_url->setText(consent.destinationUrl);
    m_secret->setText(asText(consent.destinationSecret));
    form().addRow(Text::tr("Publish to"), m_choice);
    form().addRow(Text::tr("Address"), m_url);
    form().addRow(Text::tr("Signing secret"), m_secret);
    const auto enable = [this] {
        m_url->setEnabled(m_choice->currentIndex() == Web);
        m_secret->setEnabled(m_choice->currentIndex() == Web);
    };
    connect(m_choice, &QComboBox::currentIndexChanged, this, enable);
    if (consent.publishes)
        m_choice->setCurrentIndex(consent.destinationUrl.isEmpty() ? Mailbox : Web);
    enable();
}

void DestinationDialog::submit() {
    const int chosen = m_choice->currentIndex();
    const QString url = chosen == Web ? http::parseUrl(m_url->text()).toString() : QString();
    const QByteArray secret = chosen == Web ? m_secret->text().trimmed().toUtf8() : QByteArray();
    if (!secret.isEmpty())
        standard_webhooks::checkSecret(secret);
    m_session->engine().write(
        [chosen](Transaction& transaction) {
            appendSetting(transaction, setting::mailbox, chosen == Mailbox ? "on" : "");
        },
        this,
        [=, this](const QString& error) {
            if (error.isEmpty())
                m_session->engine().setPublishing(chosen != Nowhere, url, secret);
            finish(error);
        });
}

} // namespace hl::gui
