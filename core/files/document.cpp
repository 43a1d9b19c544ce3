#include "files/document.h"

#include "domain/error.h"
#include "domain/text.h"

namespace hl {

void ControlTotals::add(const Row& row) {
    ++m_rows;
    for (size_t column = 0; column < row.cells.size(); ++column) {
        const auto* amount = std::get_if<Money>(&row.cells[column]);
        if (amount == nullptr || m_columns.at(column).use == Column::Use::Unsummed)
            continue;
        qint64& sum = m_sums[amount->currency][column];
        if (qAddOverflow(sum, amount->minor, &sum))
            throw Refusal(fill(Text::tr("The total in %1 is too large to hold. Choose a shorter period."),
                               amount->currency.code()));
    }
}

Facts ControlTotals::facts() const {
    Facts facts{{Text::tr("Rows"), asText(m_rows)}};
    for (const auto& [currency, sums] : m_sums) {
        QStringList parts;
        for (const auto& [column, sum] : sums)
            parts << m_columns[column].title + u' ' + Money{sum, currency}.plain();
        facts.emplace_back(fill(Text::tr("Control totals, %1"), currency.code()), parts.join(" · "));
    }
    return facts;
}

Facts Document::read(const TakeRow& take) const {
    ControlTotals totals(columns);
    forEachRow([&](const Row& row) {
        totals.add(row);
        take(row);
    });
    Facts all = facts;
    std::ranges::move(totals.facts(), std::back_inserter(all));
    return all;
}

QByteArray factLines(const Facts& facts, const char* prefix) {
    QByteArray lines;
    for (const auto& [label, value] : facts)
        lines += prefix + printable(label + ": " + value).toUtf8() + '\n';
    return lines;
}

} // namespace hl
