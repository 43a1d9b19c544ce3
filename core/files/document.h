#pragma once

#include "domain/table.h"
#include "domain/world.h"

namespace hl {

// What a report says about itself: a label and a value each.
using Facts = std::vector<std::pair<QString, QString>>;

// For each currency, the sum of each column of amounts.
class ControlTotals {
public:
    explicit ControlTotals(std::vector<Column> columns) : m_columns(std::move(columns)) {}
    void add(const Row& row); // Throws Refusal if a sum is too large to hold.
    [[nodiscard]] Facts facts() const;

private:
    std::vector<Column> m_columns;
    qint64 m_rows = 0;
    std::map<Currency, std::map<size_t, qint64>> m_sums;
};

// A report on its way to a file. Its rows are read once, in order, and are never all in memory.
struct Document {
    using TakeRow = std::function<void(const Row&)>;

    // Returns the facts, with the row count and the control totals of what it gave.
    Facts read(const TakeRow& take) const;

    QString title;
    Facts facts;
    Zone zone;
    std::vector<Column> columns;
    qint64 rowCount = 0;
    std::function<void(const TakeRow&)> forEachRow;
};

// "Label: value", one a line.
QByteArray factLines(const Facts& facts, const char* prefix = "");

} // namespace hl
