#pragma once

#include "gui/replay/sending.h"
#include "gui/widgets/banner.h"
#include "gui/widgets/form_dialog.h"

#include <QCheckBox>
#include <QSpinBox>

namespace hl::gui {

// Sends stored or newly composed events over real HTTP, to this ledger or to any address.
class SendDialog : public FormDialog {
public:
    static void replay(QWidget* parent, Session& session, const std::vector<DeliveryId>& deliveries);
    static void compose(QWidget* parent, Session& session);

protected:
    void submit() override;

private:
    SendDialog(QWidget* parent, Session& session, const QString& title, const QString& explanation);
    void addTemplateRows();
    void addSendingRows();
    void setOutbounds(std::vector<Outbound> outbounds);
    [[nodiscard]] bool isToOwnLedger() const { return m_target->currentIndex() == 0; }
    [[nodiscard]] Volley volley() const;
    void askBeforeBooking(const Volley& volley);
    void dispatch(const Volley& volley);
    void copyAsCurl();

    Session* m_session;
    Query m_query;
    std::vector<Outbound> m_outbounds;
    QPlainTextEdit* m_body = codeView("body", Text::tr("Body"));
    QPlainTextEdit* m_replies = codeView("replies", Text::tr("Replies"));
    QComboBox* m_target =
        choice("target", Text::tr("Send to"), {Text::tr("This ledger"), Text::tr("Another address")});
    QLineEdit* m_url = field("url", Text::tr("Address"), "http://127.0.0.1:3000/webhook");
    QComboBox* m_signing =
        choice("signing", Text::tr("Signature"), {Text::tr("Sign afresh"), Text::tr("Same bytes")});
    QLineEdit* m_secret = secretField("secret", Text::tr("Secret"), Text::tr("That endpoint's secret"));
    QSpinBox* m_copies = identified(new QSpinBox, "copies", Text::tr("Copies"));
    QCheckBox* m_atOnce = identified(new QCheckBox(Text::tr("All at once")), "atOnce");
    QCheckBox* m_shuffled = identified(new QCheckBox(Text::tr("Shuffled")), "shuffled");
    Banner* m_progress = new Banner;
};

} // namespace hl::gui
