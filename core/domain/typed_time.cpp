#include "domain/typed_time.h"

#include "domain/text.h"

#include <QLocale>
#include <QRegularExpression>

namespace hl {

using namespace std::chrono;

namespace {

[[noreturn]] void unreadableTime(const QString& text) {
    throw BadInput(fill(Text::tr("\"%1\" is not a time. Try 14:02, yesterday 14:02, 2027-01-02 14:02 or #120."),
                        shortened(text)));
}

// The number of the month or weekday that `word` is, or begins with three letters or more. Otherwise 0.
int numberOfName(const QString& word, int count, QString (QLocale::*name)(int, QLocale::FormatType) const) {
    for (int number = 1; word.size() >= 3 && number <= count; ++number)
        if ((QLocale::c().*name)(number, QLocale::LongFormat).startsWith(word, Qt::CaseInsensitive))
            return number;
    return 0;
}

std::vector<QDate> possibleDates(const QString& text, QDate today) {
    static const QRegularExpression yearFirst(R"(^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$)");
    static const QRegularExpression yearLast(R"(^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$)");
    static const QRegularExpression dayThenMonth(
        R"(^(?:[a-z]+ )?(?<day>\d\d?)(?:st|nd|rd|th|\.)?[ -](?<month>[a-z]+)\.?(?:[ -](?<year>\d{4}))?$)");
    static const QRegularExpression monthThenDay(
        R"(^(?:[a-z]+ )?(?<month>[a-z]+)\.? (?<day>\d\d?)(?:st|nd|rd|th)?(?: (?<year>\d{4}))?$)");

    if (text.isEmpty() || text == "today")
        return {today};
    if (text == "yesterday")
        return {today.addDays(-1)};
    if (const int weekday = numberOfName(text, 7, &QLocale::dayName); weekday != 0)
        return {today.addDays(-((today.dayOfWeek() - weekday + 7) % 7))};
    if (const auto m = yearFirst.match(text); m.hasMatch())
        return {QDate(m.captured(1).toInt(), m.captured(2).toInt(), m.captured(3).toInt())};
    if (const auto m = yearLast.match(text); m.hasMatch()) {
        const QDate dayFirst(m.captured(3).toInt(), m.captured(2).toInt(), m.captured(1).toInt());
        const QDate monthFirst(m.captured(3).toInt(), m.captured(1).toInt(), m.captured(2).toInt());
        return dayFirst == monthFirst ? std::vector{dayFirst} : std::vector{dayFirst, monthFirst};
    }
    for (const auto& m : {dayThenMonth.match(text), monthThenDay.match(text)}) {
        if (!m.hasMatch())
            continue;
        const auto inYear = [&](int year) {
            return QDate(year, numberOfName(m.captured("month"), 12, &QLocale::monthName),
                         m.captured("day").toInt());
        };
        if (!m.captured("year").isEmpty())
            return {inYear(m.captured("year").toInt())};
        return {inYear(today.year() - (inYear(today.year()) > today ? 1 : 0))};
    }
    return {};
}

std::optional<Duration> clockTime(const QRegularExpressionMatch& match) {
    int hour = match.captured("hour").toInt();
    const int minute = match.captured("minute").toInt();
    const int second = match.captured("second").toInt();
    if (const QString half = match.captured("half"); !half.isEmpty()) {
        if (hour < 1 || hour > 12)
            return std::nullopt;
        hour = (hour % 12) + (half == "p" ? 12 : 0);
    }
    if (hour > 23 || minute > 59 || second > 59)
        return std::nullopt;
    return hours(hour) + minutes(minute) + seconds(second) +
           Duration(match.captured("fraction").leftJustified(6, u'0', true).toInt());
}

// `suffix` is an offset, UTC, or one of the zone's own abbreviations, which picks between two readings.
std::vector<Instant> wallClockReadings(QDate day, Duration time, const QString& suffix, const Zone& zone) {
    static const QRegularExpression offsetForm(R"(^(?:z|utc|gmt)?(?:([+-])(\d\d):?(\d\d)?)?$)");
    if (suffix.isEmpty())
        return zone.readings(day, time);
    if (const auto m = offsetForm.match(suffix); m.hasMatch()) {
        const minutes offset = hours(m.captured(2).toInt()) + minutes(m.captured(3).toInt());
        return {Zone().startOf(day) + time + (m.captured(1) == "-" ? offset : -offset)};
    }
    std::vector<Instant> found = zone.readings(day, time);
    std::erase_if(found, [&](Instant at) { return zone.abbreviation(at).toLower() != suffix; });
    return found;
}

[[noreturn]] void ambiguousTime(const QString& text, const std::vector<Instant>& readings, bool byDate,
                                const Zone& zone) {
    QStringList choices;
    for (const Instant at : readings)
        choices << fill("%1 (%2)", zone.formatWithZone(at), toRfc3339(at));
    QString cause = Text::tr("\"%1\" could be day first or month first: %2.");
    if (!byDate)
        cause = zone.offset(readings[0]) > zone.offset(readings[1])
                    ? Text::tr("\"%1\" happens twice, as the clocks go back: %2.")
                    : Text::tr("\"%1\" never happens, as the clocks go forward. It could mean %2.");
    throw AmbiguousTime(fill(cause, text, choices.join(Text::tr(" or "))), readings);
}

} // namespace

KnownAt parseTypedTime(const QString& text, const Zone& zone, Instant now) {
    static const QRegularExpression entryForm(R"(^# ?(\d{1,18})$)");
    static const QRegularExpression timeForm(
        R"((?:^|(?: at)? |(?<=\d)t)(?<hour>\d\d?)(?=:| ?[ap]\.?m)(?::(?<minute>\d\d)(?::(?<second>\d\d))"
        R"((?:\.(?<fraction>\d+))?)?)?(?: ?(?<half>[ap])\.?m\.?)? ?(?<suffix>[a-z]*(?:[+-][\d:]+)?)$)");

    const QString plain = text.toLower().replace(u',', u' ').simplified();
    if (plain.isEmpty())
        unreadableTime(text);
    if (plain == "now")
        return Latest{};
    if (const auto m = entryForm.match(plain); m.hasMatch())
        return AfterEntry{m.captured(1).toLongLong()};
    if (const auto exact = parseRfc3339(text.trimmed()))
        return *exact;

    const auto match = timeForm.match(plain);
    const std::optional<Duration> time = match.hasMatch() ? clockTime(match) : std::nullopt;
    if (match.hasMatch() && !time)
        unreadableTime(text);
    std::vector<QDate> days = possibleDates(time ? plain.left(match.capturedStart()) : plain, zone.date(now));
    std::erase_if(days, [](QDate day) { return !day.isValid(); });

    std::vector<Instant> readings;
    for (const QDate day : days)
        for (const Instant at : time ? wallClockReadings(day, *time, match.captured("suffix"), zone)
                                     : std::vector{zone.endOf(day)})
            readings.push_back(at);
    if (readings.empty())
        unreadableTime(text);
    if (readings.size() > 1)
        ambiguousTime(text, readings, days.size() > 1, zone);
    return readings.front();
}

} // namespace hl
