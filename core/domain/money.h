#pragma once

#include "domain/currency.h"

namespace hl {

struct Money {
    qint64 minor = 0;
    Currency currency;

    static constexpr int maxDigits = 18;

    // Reads a decimal number from its digits. `scale` says how many of them are decimals already:
    // 0 for major units, 2 for hundredths. Throws BadInput rather than round.
    static Money parse(std::string_view number, Currency currency, int scale = 0);

    // An amount as a person types it: "1,234.50", "1.234,50" or "12,5". Refuses "1,234", which is either.
    static Money parseTyped(const QString& text, Currency currency);

    // As a whole number with that many decimals, for a provider that differs from ISO 4217. Throws BadInput.
    [[nodiscard]] qint64 inUnitsOf(int decimals) const;

    [[nodiscard]] QString plain() const;    // -1234.50
    [[nodiscard]] QString display() const;  // −1,234.50
    [[nodiscard]] QString withCode() const; // −1,234.50 USD

    Money operator-() const { return {-minor, currency}; }
    bool operator==(const Money&) const = default;
};

} // namespace hl
