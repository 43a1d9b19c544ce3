#include "domain/instant.h"

#include <QRegularExpression>

namespace hl {

using namespace std::chrono;

std::optional<Instant> fromSeconds(qint64 unixSeconds) {
    constexpr qint64 lastSecondOf9999 = 253'402'300'799;
    if (unixSeconds < 0 || unixSeconds > lastSecondOf9999)
        return std::nullopt;
    return Instant(seconds(unixSeconds));
}

std::optional<Instant> parseRfc3339(const QString& text) {
    static const QRegularExpression form(
        R"(\A(\d{4})-(\d\d)-(\d\d)[Tt ](\d\d):(\d\d):(\d\d)(?:\.(\d+))?(?:[Zz]|([+-])(\d\d):?(\d\d))\z)");
    const auto match = form.match(text);
    if (!match.hasMatch())
        return std::nullopt;
    const auto number = [&](int group) { return match.capturedView(group).toInt(); };
    const year_month_day date = year(number(1)) / number(2) / number(3);
    if (!date.ok() || number(4) > 23 || number(5) > 59 || number(6) > 60 || number(9) > 23 || number(10) > 59)
        return std::nullopt;
    const Duration fraction(match.captured(7).leftJustified(6, u'0', true).toInt());
    // A leap second stays inside its own minute, and so its own day.
    const Duration withinMinute = std::min<Duration>(seconds(number(6)) + fraction, 1min - 1us);
    const minutes offset = (hours(number(9)) + minutes(number(10))) * (match.capturedView(8) == u'-' ? -1 : 1);
    return sys_days(date) + hours(number(4)) + minutes(number(5)) + withinMinute - offset;
}

std::optional<Instant> parseMachineTime(const QString& text) {
    static const QRegularExpression unixForm(R"(\A(?:(\d{9,10})(?:\.(\d+))?|(\d{10})(\d{3}))\z)");
    const auto match = unixForm.match(text);
    if (!match.hasMatch())
        return parseRfc3339(text);
    const int group = match.captured(1).isEmpty() ? 3 : 1;
    return Instant(seconds(match.captured(group).toLongLong())) +
           Duration(match.captured(group + 1).leftJustified(6, u'0', true).toInt());
}

QString toRfc3339(Instant at) {
    const sys_days midnight = floor<days>(at);
    const year_month_day date(midnight);
    const hh_mm_ss time(at - midnight);
    return QString::asprintf("%04d-%02u-%02uT%02d:%02d:%02d.%06dZ", int(date.year()), unsigned(date.month()),
                             unsigned(date.day()), int(time.hours().count()), int(time.minutes().count()),
                             int(time.seconds().count()), int(time.subseconds().count()));
}

} // namespace hl
