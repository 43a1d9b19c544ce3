#pragma once

#include "domain/instant.h"

#include <QDate>
#include <QTimeZone>

#include <vector>

namespace hl {

// A ledger's time zone: where its days end, and how its times are shown.
class Zone {
public:
    Zone() = default;
    explicit Zone(const QString& ianaName); // Throws BadInput.
    static Zone ofMachine();

    [[nodiscard]] QString name() const;
    [[nodiscard]] QString abbreviation(Instant at) const;
    [[nodiscard]] std::chrono::seconds offset(Instant at) const;
    [[nodiscard]] QDate date(Instant at) const;
    [[nodiscard]] Instant startOf(QDate day) const;
    [[nodiscard]] Instant endOf(QDate day) const;

    // The instants a wall-clock time could mean: two when the clocks change over it, else one.
    [[nodiscard]] std::vector<Instant> readings(QDate day, Duration sinceMidnight) const;
    [[nodiscard]] Duration timeOfDay(Instant at) const;

    [[nodiscard]] QString format(Instant at, const QString& pattern = "d MMM yyyy HH:mm:ss") const;
    [[nodiscard]] QString formatDay(Instant at) const { return format(at, "d MMM yyyy"); }
    [[nodiscard]] QString formatWithZone(Instant at) const;

private:
    QTimeZone m_zone = QTimeZone::utc();
};

} // namespace hl
