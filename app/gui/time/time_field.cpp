#include "gui/time/time_field.h"

#include "domain/world.h"
#include "gui/style/icons.h"
#include "gui/widgets/parts.h"

#include <QCalendarWidget>
#include <QKeyEvent>
#include <QMenu>
#include <QShortcut>
#include <QWidgetAction>

namespace hl::gui {

TimeField::TimeField(const char* name, const QString& purpose, const QString& whenEmpty, Zone zone,
                     bool takesEntries)
    : m_zone(std::move(zone)), m_takesEntries(takesEntries) {
    identified(this, name, purpose);
    setPlaceholderText(whenEmpty);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    setToolTip(plainTip(fill(Text::tr("Type 14:02, yesterday 14:02, tuesday 2 pm or 2027-01-02, in %1 time. "
                                      "Alt+Down opens a calendar."),
                             m_zone.name())));
    QAction* calendar = addAction(icon("calendar"), TrailingPosition);
    calendar->setText(Text::tr("Pick a day"));
    connect(calendar, &QAction::triggered, this, &TimeField::openCalendar);
    new QShortcut(Qt::ALT | Qt::Key_Down, this, this, &TimeField::openCalendar, Qt::WidgetShortcut);
    connect(this, &QLineEdit::editingFinished, this, &TimeField::commit);
}

QSize TimeField::sizeHint() const {
    return {fontMetrics().horizontalAdvance("28 Dec 2027 23:59:59 CEST") + theme::px(40),
            QLineEdit::sizeHint().height()};
}

void TimeField::showTime(std::optional<Instant> at) {
    if (isModified() && hasFocus())
        return;
    m_shown = at;
    if (const QString shown = at ? m_zone.formatWithZone(*at) : QString(); shown != text()) {
        setText(shown);
        setCursorPosition(0);
    }
}

KnownAt TimeField::parsed() const {
    if (text().trimmed().isEmpty())
        return Latest{};
    if (m_shown && text() == m_zone.formatWithZone(*m_shown))
        return *m_shown; // It has more digits than are shown.
    const KnownAt value = parseTypedTime(text(), m_zone, systemNow());
    if (m_takesEntries || std::holds_alternative<Instant>(value))
        return value;
    if (std::holds_alternative<AfterEntry>(value))
        throw BadInput(Text::tr("This field takes a date or a time, not an entry's number."));
    return systemNow();
}

std::optional<Instant> TimeField::time() const {
    const KnownAt value = parsed();
    return std::holds_alternative<Instant>(value) ? std::optional(std::get<Instant>(value)) : std::nullopt;
}

void TimeField::choose(const KnownAt& value) {
    setModified(false);
    if (!std::holds_alternative<AfterEntry>(value))
        showTime(std::holds_alternative<Instant>(value) ? std::optional(std::get<Instant>(value))
                                                        : std::nullopt);
    emit picked(value);
}

void TimeField::commit() {
    if (!isModified())
        return;
    setModified(false);
    try {
        choose(parsed());
    } catch (const AmbiguousTime& ambiguous) {
        auto* menu = identified(new QMenu(this), "readings");
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addAction(Text::tr("That could be either of these. Which do you mean?"))->setEnabled(false);
        for (const Instant at : ambiguous.readings)
            menu->addAction(fill("%1  (%2 UTC)", m_zone.formatWithZone(at), Zone().format(at, "HH:mm")), this,
                            [this, at] { choose(at); });
        menu->popup(mapToGlobal(rect().bottomLeft()));
    } catch (const BadInput& error) {
        emit refused(error.message());
    }
}

void TimeField::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && isModified()) {
        setModified(false);
        showTime(m_shown);
        return;
    }
    QLineEdit::keyPressEvent(event);
}

// A picked day keeps the time of day in the field, so that 14:02 can be compared across days.
void TimeField::openCalendar() {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    auto* calendar = identified(new QCalendarWidget, "calendar", Text::tr("Calendar"));
    calendar->setVerticalHeaderFormat(QCalendarWidget::NoVerticalHeader);
    calendar->setFirstDayOfWeek(Qt::Monday);
    calendar->setWeekdayTextFormat(Qt::Saturday, {});
    calendar->setWeekdayTextFormat(Qt::Sunday, {});
    calendar->setSelectedDate(m_zone.date(m_shown.value_or(systemNow())));
    const auto pick = [this, menu](QDate day) {
        menu->close();
        const bool keepsTime = m_shown && *m_shown != m_zone.endOf(m_zone.date(*m_shown));
        setText(day.toString(Qt::ISODate) + (keepsTime ? m_zone.format(*m_shown, " HH:mm:ss") : QString()));
        setModified(true);
        commit();
    };
    connect(calendar, &QCalendarWidget::clicked, this, pick);
    connect(calendar, &QCalendarWidget::activated, this, pick);
    auto* holder = new QWidgetAction(menu);
    holder->setDefaultWidget(calendar);
    menu->addAction(holder);
    menu->popup(mapToGlobal(rect().bottomLeft()));
    calendar->setFocus();
}

} // namespace hl::gui
