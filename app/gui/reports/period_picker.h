#pragma once

#include "gui/session/session.h"
#include "gui/time/time_field.h"
#include "gui/widgets/parts.h"

namespace hl::gui {

// A month, or any first and last day.
class PeriodPicker : public QWidget {
public:
    PeriodPicker(Session& session, std::function<void()> changed);

    [[nodiscard]] const Span& period() const { return m_period; }
    [[nodiscard]] QString fileNamePart() const; // "2026-12", or empty.

private:
    void adopt(const Span& period);

    Zone m_zone;
    std::function<void()> m_changed;
    std::vector<Span> m_choices;
    Span m_period{Instant::min(), endOfTime};
    QComboBox* m_month = choice("month", Text::tr("Period"), {});
    TimeField* m_from;
    TimeField* m_through;
};

} // namespace hl::gui
