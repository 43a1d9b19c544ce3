#pragma once

#include "gui/widgets/parts.h"
#include "probe/plan.h"

#include <QCheckBox>

namespace hl::gui {

// What to probe and how. It remembers all but the secret and the command, which may hold a password.
class ProbeForm : public QWidget {
public:
    explicit ProbeForm(QPushButton* run);

    [[nodiscard]] probe::Plan plan() const; // Throws BadInput.

private:
    enum EffectsBy : quint8 { Address, Command, Unseen };

    QLineEdit* m_url = field("probeUrl", Text::tr("Your endpoint"), "http://127.0.0.1:3000/webhook");
    QComboBox* m_kind;
    QLineEdit* m_secret =
        secretField("probeSecret", Text::tr("Signing secret"), Text::tr("Secret; empty for unsigned"));
    QComboBox* m_effectsBy =
        choice("effectsBy", Text::tr("How effects are seen"),
               {Text::tr("From an address"), Text::tr("From a command"), Text::tr("Not seen")});
    QLineEdit* m_effects = field("effects", Text::tr("Where effects are read"));
    QCheckBox* m_remote = identified(new QCheckBox(Text::tr("Allow another machine")), "allowRemote");
    QLineEdit* m_body =
        field("probeBody", Text::tr("Your own event"), Text::tr("Optional: a JSON file to send instead"));
    QLineEdit* m_key = field("keyPointer", Text::tr("Pointer to its key"), Text::tr("Key: /event_id"));
    QLineEdit* m_amount =
        field("amountPointer", Text::tr("Pointer to its amount"), Text::tr("Amount: /data/amount"));
    QLineEdit* m_time =
        field("timePointer", Text::tr("Pointer to its delivery time"), Text::tr("Delivery time: /sent_at"));
};

} // namespace hl::gui
