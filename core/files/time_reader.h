#pragma once

#include "domain/error.h"
#include "domain/zone.h"

#include <QMap>

namespace hl {

// A choice that the whole file depends on was not made.
class MissingChoice : public Error {
public:
    using Error::Error;
};

// A column's name with only its letters and digits, in lower case.
QString plainName(const QString& name);

// Reads times as other programs write them in files. Throws BadInput or MissingChoice rather than guess.
struct TimeReader {
    std::optional<Zone> zone;       // Of times that have no offset.
    std::optional<bool> isDayFirst; // For 03/04/2027.

    // A day alone is read only if `zoneOfDays` is given, and is that day's noon there.
    [[nodiscard]] Instant read(const QString& written, const QString& column,
                               const std::optional<Zone>& zoneOfDays = {}) const;
    // The zone that a time is written in, if that is known.
    [[nodiscard]] std::optional<Zone> zoneOf(const QString& column) const;
    // Takes the order of day and month from a date that can be read only one way.
    void learnFrom(const QString& written);
};

// What a person says about a file that it does not say itself.
struct FileHints {
    QMap<QString, QString> columns; // By role, where the file has another name for it.
    TimeReader times;
};

} // namespace hl
