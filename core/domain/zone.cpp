#include "domain/zone.h"

#include "domain/error.h"
#include "domain/text.h"

#include <QLocale>

namespace hl {

using namespace std::chrono;

namespace {
QDateTime asUtc(Instant at) {
    return QDateTime::fromSecsSinceEpoch(toSeconds(at), QTimeZone::utc());
}
} // namespace

Zone::Zone(const QString& ianaName) {
    if (ianaName == "UTC")
        return;
    // QTimeZone's constructor also takes POSIX rules, which would let a typo through as UTC.
    m_zone = QTimeZone(ianaName.toUtf8());
    if (!m_zone.isValid() || !QTimeZone::isTimeZoneIdAvailable(ianaName.toUtf8()))
        throw BadInput(fill(Text::tr("\"%1\" is not a time zone. Use a name such as Europe/Berlin or UTC."),
                            shortened(ianaName)));
}

Zone Zone::ofMachine() {
    const QByteArray id = QTimeZone::systemTimeZoneId();
    return QTimeZone::isTimeZoneIdAvailable(id) && id != "Etc/UTC" ? Zone(asText(id)) : Zone();
}

QString Zone::name() const {
    return asText(m_zone.id());
}

QString Zone::abbreviation(Instant at) const {
    return m_zone.abbreviation(asUtc(at));
}

// Asking Qt takes microseconds, and times come in runs, so each thread remembers its last few days.
seconds Zone::offset(Instant at) const {
    struct Day {
        QTimeZone zone;
        sys_days start;
        std::optional<seconds> offset; // Empty if the clocks change that day.
    };
    thread_local std::array<Day, 64> known;
    const auto ask = [this](Instant when) { return seconds(m_zone.offsetFromUtc(asUtc(when))); };
    const sys_days start = floor<days>(at);
    Day& day = known.at(size_t(start.time_since_epoch().count()) % known.size());
    if (day.start != start || !day.zone.isValid() || day.zone != m_zone)
        day = {m_zone, start, ask(start) == ask(start + days(1)) ? std::optional(ask(start)) : std::nullopt};
    return day.offset ? *day.offset : ask(at);
}

QDate Zone::date(Instant at) const {
    return QDate(1970, 1, 1).addDays(floor<days>(at + offset(at)).time_since_epoch().count());
}

Instant Zone::startOf(QDate day) const {
    return Instant(seconds(day.startOfDay(m_zone).toSecsSinceEpoch()));
}

Instant Zone::endOf(QDate day) const {
    return startOf(day.addDays(1)) - 1us;
}

Duration Zone::timeOfDay(Instant at) const {
    const Instant wall = at + offset(at);
    return wall - floor<days>(wall);
}

std::vector<Instant> Zone::readings(QDate day, Duration sinceMidnight) const {
    const Instant wall = Instant(days(QDate(1970, 1, 1).daysTo(day))) + sinceMidnight;
    const Instant byOldOffset = wall - offset(wall - 24h);
    const Instant byNewOffset = wall - offset(wall + 24h);
    const auto fits = [&](Instant at) { return at + offset(at) == wall; };
    if (byOldOffset == byNewOffset || fits(byOldOffset) != fits(byNewOffset))
        return {fits(byOldOffset) ? byOldOffset : byNewOffset};
    return {std::min(byOldOffset, byNewOffset), std::max(byOldOffset, byNewOffset)};
}

QString Zone::format(Instant at, const QString& pattern) const {
    return QLocale::c().toString(asUtc(at + offset(at)), pattern);
}

QString Zone::formatWithZone(Instant at) const {
    return format(at) + u' ' + abbreviation(at);
}

} // namespace hl
