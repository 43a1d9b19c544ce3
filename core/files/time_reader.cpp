#include "files/time_reader.h"

#include "domain/text.h"
#include "domain/typed_time.h"

#include <QRegularExpression>

namespace hl {

namespace {
const QRegularExpression& yearLastForm() {
    static const QRegularExpression form(R"(^(\d\d?)([-/.])(\d\d?)\2(\d\d|\d{4})(?!\d))");
    return form;
}

// Spreadsheets write two-digit years.
QString withCentury(QString text) {
    const auto match = yearLastForm().match(text);
    return match.capturedLength(4) == 2 ? text.insert(match.capturedStart(4), "20") : text;
}
} // namespace

QString plainName(const QString& name) {
    static const QRegularExpression notWord(R"([^\p{L}\p{N}])");
    return name.normalized(QString::NormalizationForm_KC).toLower().remove(notWord);
}

std::optional<Zone> TimeReader::zoneOf(const QString& column) const {
    static const QRegularExpression namesUtc("(?<![a-z])utc(?![a-z])|utc$",
                                             QRegularExpression::CaseInsensitiveOption);
    return namesUtc.match(column).hasMatch() ? Zone() : zone;
}

void TimeReader::learnFrom(const QString& written) {
    if (isDayFirst)
        return;
    const auto match = yearLastForm().match(written.trimmed());
    if (match.captured(1).toInt() > 12 || match.captured(3).toInt() > 12)
        isDayFirst = match.captured(1).toInt() > 12;
}

Instant TimeReader::read(const QString& written, const QString& column,
                         const std::optional<Zone>& zoneOfDays) const {
    static const QRegularExpression hasYear(R"(\d{4})");
    static const QRegularExpression hasClock(R"(\d:\d\d)");
    static const QRegularExpression hasOffset(R"(:\d\d(\.\d+)?( ?[ap]m)? ?(z|utc|gmt|(utc|gmt)?[+-][\d:]+)$)",
                                              QRegularExpression::CaseInsensitiveOption);
    const QString text = withCentury(written.simplified());
    if (const auto exact = parseMachineTime(text))
        return *exact;
    const bool isDay = !hasClock.match(text).hasMatch();
    if (!hasYear.match(text).hasMatch() || (isDay && !zoneOfDays))
        throw BadInput(fill(zoneOfDays ? Text::tr("\"%1\" in %2 is not a date with a year.")
                                       : Text::tr("\"%1\" in %2 is not a date with a year and a time of day."),
                            shortened(text), column));
    const std::optional<Zone> said = zoneOf(column);
    if (!said && !isDay && !hasOffset.match(text).hasMatch())
        throw MissingChoice(
            fill(Text::tr("\"%1\" has no offset. Say which zone the file is in, with --input-zone."),
                 shortened(text)));
    try {
        return std::get<Instant>(
            parseTypedTime(isDay ? text + " 12:00" : text, said.value_or(isDay ? *zoneOfDays : Zone()), {}));
    } catch (const AmbiguousTime& ambiguous) {
        if (std::chrono::abs(ambiguous.readings.front() - ambiguous.readings.back()) < std::chrono::hours(12))
            throw;
        if (!isDayFirst)
            throw MissingChoice(ambiguous.message() + Text::tr(" Say which, with --date-order."));
        return *isDayFirst ? ambiguous.readings.front() : ambiguous.readings.back();
    } catch (const BadInput&) {
        throw BadInput(fill(Text::tr("\"%1\" in %2 is not a date."), shortened(written), column));
    }
}

} // namespace hl
