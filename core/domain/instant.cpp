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

// Written out, since exports spend a third of their time here if Qt's calendar does it.
QString toRfc3339(Instant at) {
    const auto day = std::chrono::floor<std::chrono::days>(at);
    const std::chrono::year_month_day date(day);
    const std::chrono::hh_mm_ss time(at - day);
    std::array<char16_t, 28> text{u"0000-00-00T00:00:00.000000Z"};
    const auto put = [&](size_t last, qint64 number) {
        for (; number > 0 && text.at(last) == u'0'; number /= 10)
            text.at(last == 0 ? 0 : last--) = char16_t(u'0' + (number % 10));
    };
    put(3, int(date.year()));
    put(6, unsigned(date.month()));
    put(9, unsigned(date.day()));
    put(12, time.hours().count());
    put(15, time.minutes().count());
    put(18, time.seconds().count());
    put(25, time.subseconds().count());
    return QString::fromUtf16(text.data());
}

} // namespace hl
