#include "gui/widgets/time_hint_fields.h"

#include <QRegularExpression>

namespace hl::gui {

QLayout* TimeHintFields::layout(QObject* owner, const std::function<void()>& changed) {
    m_dateOrder->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    QObject::connect(m_zone, &QLineEdit::textChanged, owner, changed);
    QObject::connect(m_dateOrder, &QComboBox::currentIndexChanged, owner, changed);
    return row({{m_zone, 1}, {m_dateOrder, 1}});
}

TimeReader TimeHintFields::reader() const {
    TimeReader made;
    if (!m_zone->text().trimmed().isEmpty())
        made.zone = Zone(m_zone->text().trimmed());
    if (m_dateOrder->currentIndex() > 0)
        made.isDayFirst = m_dateOrder->currentIndex() == 1;
    return made;
}

QString inFormWords(QString message) {
    for (const auto& [option, words] : {std::pair("--as-received", Text::tr("\"When each was received\"")),
                                        {"--as-now", Text::tr("\"Now\"")},
                                        {"--input-zone", Text::tr("\"Times\"")},
                                        {"--date-order", Text::tr("\"Times\"")}})
        message.replace(option, words);
    return message.replace(QRegularExpression(R"(give --column \w+=NAME)"), Text::tr("use \"Columns\""))
        .replace(QRegularExpression(R"(--column \w+=NAME)"), Text::tr("\"Columns\""));
}

} // namespace hl::gui
