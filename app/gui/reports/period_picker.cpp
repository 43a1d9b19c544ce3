#include "gui/reports/period_picker.h"

#include "reports/period.h"

namespace hl::gui {

PeriodPicker::PeriodPicker(Session& session, std::function<void()> changed)
    : m_zone(session.zone()),
      m_from(new TimeField("periodFrom", Text::tr("First day"), Text::tr("The beginning"), m_zone)),
      m_through(new TimeField("periodThrough", Text::tr("Last day"), Text::tr("Any date"), m_zone)) {
    const QDate today = m_zone.date(systemNow());
    m_choices.push_back(m_period);
    m_month->addItem(Text::tr("All dates"));
    for (int back = 0; back < 24; ++back) {
        m_choices.push_back(monthOf(today.addMonths(-back), m_zone));
        m_month->addItem(m_zone.format(m_choices.back().first, "MMMM yyyy"));
    }
    m_month->setPlaceholderText(Text::tr("Other"));
    setLayout(row({m_month, muted(Text::tr("from")), {m_from, 1}, muted(Text::tr("through")), {m_through, 1}}));

    connect(m_month, &QComboBox::currentIndexChanged, this, [this](int index) {
        if (index >= 0 && m_choices.at(size_t(index)) != m_period)
            adopt(m_choices.at(size_t(index)));
    });
    connect(m_from, &TimeField::picked, this, [this] {
        const std::optional<Instant> at = m_from->time();
        adopt({at ? m_zone.startOf(m_zone.date(*at)) : Instant::min(), m_period.second});
    });
    connect(m_through, &TimeField::picked, this,
            [this] { adopt({m_period.first, m_through->time().value_or(endOfTime)}); });
    for (TimeField* each : {m_from, m_through})
        connect(each, &TimeField::refused, this,
                [&session](const QString& message) { emit session.notice(Tone::Caution, message); });

    if (const Span& lastMonth = m_choices.at(2); session.setup().createdAt <= lastMonth.second)
        adopt(lastMonth);
    m_changed = std::move(changed);
}

void PeriodPicker::adopt(const Span& period) {
    m_period = period;
    m_from->showTime(period.first == Instant::min() ? std::nullopt : std::optional(period.first));
    m_through->showTime(period.second == endOfTime ? std::nullopt : std::optional(period.second));
    const auto found = std::ranges::find(m_choices, period);
    m_month->setCurrentIndex(found == m_choices.end() ? -1 : int(found - m_choices.begin()));
    if (m_changed)
        m_changed();
}

QString PeriodPicker::fileNamePart() const {
    return m_period.second == endOfTime
               ? QString()
               : m_zone.format(m_period.second, m_month->currentIndex() > 0 ? "yyyy-MM" : "yyyy-MM-dd");
}

} // namespace hl::gui
