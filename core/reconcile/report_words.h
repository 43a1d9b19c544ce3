#pragma once

#include "domain/money.h"

namespace hl {

// How reports name their columns and categories, and write their amounts.

// The names that a column in this role usually has, as plainName() gives them, best first.
const QStringList& usualNames(size_t role);

struct Category {
    QByteArray type;
    bool isReversal = false;
    bool isOutflow = false;
};
// `id` and `description` decide where the word alone does not.
Category categoryOf(const QString& word, const QByteArray& id, const QString& description);

// Reads amounts such as "-1.234,50", "(20.00)" and "€9.20".
class AmountReader {
public:
    // Takes the decimal mark from an amount that can be read only one way.
    void learnFrom(const QString& written);
    [[nodiscard]] Money read(const QString& written, Currency currency) const; // Throws BadInput.

private:
    QChar m_decimalMark;
};

} // namespace hl
