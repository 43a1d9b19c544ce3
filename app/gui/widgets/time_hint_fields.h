#pragma once

#include "files/time_reader.h"
#include "gui/widgets/parts.h"

namespace hl::gui {

// The fields that say how to read a file's times.
class TimeHintFields {
public:
    QLayout* layout(QObject* owner, const std::function<void()>& changed);
    [[nodiscard]] TimeReader reader() const; // Throws BadInput.

private:
    QLineEdit* m_zone =
        field("inputZone", Text::tr("Zone of the file"), Text::tr("Zone, if times have no offset"));
    QComboBox* m_dateOrder = choice(
        "dateOrder", Text::tr("Order of day and month"),
        {Text::tr("Dates are not ambiguous"), Text::tr("03/04 is 3 April"), Text::tr("03/04 is March 4")});
};

// The core's messages name command-line options; in a form the same choices are fields.
QString inFormWords(QString message);

} // namespace hl::gui
