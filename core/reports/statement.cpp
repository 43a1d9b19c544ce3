#include "reports/statement.h"

#include "reports/balances.h"
#include "reports/journal_report.h"
#include "store/entries.h"

namespace hl {

Statement statementOf(Store& store, const StatementSpan& span, EntryId lastEntry, const Progress& progress) {
    const std::vector<bool> within = accountsWithin(store, span.account.name, span.account.currency);
    Statement statement{.opening = {0, span.account.currency}};
    const auto take = [&](const Line& line) {
        if (!within.at(size_t(line.account)))
            return;
        if (line.effectiveAt < span.from)
            statement.opening.minor = qint64(quint64(statement.opening.minor) + quint64(line.amount));
        else
            statement.items.push_back({line.effectiveAt, line.entry, line.amount});
    };
    forEachLine(store, 0, lastEntry, span.through, take, progress);
    std::ranges::stable_sort(statement.items, {}, [](const auto& item) { return std::pair(item.effectiveAt, item.entry); });
    statement.closing = statement.opening;
    for (Statement::Item& item : statement.items)
        item.balance = statement.closing.minor += item.amount;
    return statement;
}

std::vector<Column> statementColumns() {
    using enum Column::Kind;
    return {{Text::tr("Entry"), Number}, {Text::tr("Effective"), Time}, {Text::tr("Description"), Prose},
            {Text::tr("Status"), Status}, {Text::tr("Debit"), Amount},   {Text::tr("Credit"), Amount},
            {Text::tr("Balance"), Amount}};
}

std::vector<Row> statementRows(Store& store, const Statement& statement, std::span<const qint64> numbers, EntryId lastEntry) {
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
