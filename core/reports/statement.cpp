#include "reports/statement.h"

#include "reports/balances.h"
#include "reports/journal_report.h"
#include "store/entries.h"

namespace hl {

std::pair<Money, Money> statementEnds(Store& store, const StatementSpan& span, EntryId lastEntry) {
    const std::vector<bool> within = accountsWithin(store, span.account.name, span.account.currency);
    const auto through = [&](Instant at) {
        return Money{netOf(totalsAt(store, lastEntry, at), within), span.account.currency};
    };
    const Instant beforeStart = span.from == Instant::min() ? span.from : span.from - Duration(1);
    return {through(std::min(beforeStart, span.through)), through(span.through)};
}

Statement statementOf(Store& store, const StatementSpan& span, EntryId lastEntry, const Progress& progress,
                      std::span<const EntryId> leftOut) {
    const std::vector<bool> within = accountsWithin(store, span.account.name, span.account.currency);
    Statement statement{.opening = statementEnds(store, span, lastEntry).first};
    const auto take = [&](const Line& line) {
        if (within.at(size_t(line.account)) && line.effectiveAt >= span.from &&
            !std::ranges::binary_search(leftOut, line.entry))
            statement.items.push_back({line.effectiveAt, line.entry, line.amount});
    };
    forEachLine(store, 0, lastEntry, span.through, take, progress);
    std::ranges::stable_sort(statement.items, {},
                             [](const auto& item) { return std::pair(item.effectiveAt, item.entry); });
    for (qint64 balance = statement.opening.minor; Statement::Item & item : statement.items)
        item.balance = balance += item.amount;
    return statement;
}

std::vector<Column> statementColumns() {
    using enum Column::Kind;
    return {{Text::tr("Entry"), Number},
            {Text::tr("Effective"), Time},
            {Text::tr("Description"), Prose},
            {Text::tr("Status"), Status},
            {Text::tr("Debit"), Amount},
            {Text::tr("Credit"), Amount},
            {Text::tr("Balance"), Amount, Column::Use::Unsummed}};
}

std::vector<Row> statementRows(Store& store, const Statement& statement, std::span<const qint64> numbers,
                               EntryId lastEntry) {
    std::vector<EntryId> ids;
    for (const qint64 number : numbers)
        ids.push_back(statement.items.at(size_t(number - 1)).entry);
    std::vector<Row> rows;
    for (const Entry& entry : readEntries(store, ids, lastEntry)) {
        const Statement::Item& item = statement.items.at(size_t(numbers[rows.size()] - 1));
        const Money amount{item.amount, statement.opening.currency};
        rows.push_back({entry.id,
                        {entry.id, entry.effectiveAt, entry.description, entryBadge(entry),
                         item.amount > 0 ? amount : Cell(), item.amount < 0 ? -amount : Cell(),
                         Money{item.balance, amount.currency}}});
    }
    return rows;
}

} // namespace hl
