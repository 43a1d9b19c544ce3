#include "reports/journal_report.h"

#include "reports/balances.h"
#include "store/entries.h"

namespace hl {

namespace {

using Range = std::pair<qint64, qint64>;
constexpr Range anyAmount{0, std::numeric_limits<qint64>::max()};
constexpr Range noAmount{1, 0};

Range rangeIn(const QString& typed, Currency currency) {
    const QStringList ends = typed.split("..");
    const auto read = [&](const QString& end, qint64 open) {
        return end.trimmed().isEmpty() ? open : qAbs(Money::parseTyped(end, currency).minor);
    };
    return {read(ends.front(), anyAmount.first), read(ends.back(), anyAmount.second)};
}

// By account number, the sizes of posting that match.
std::vector<Range> wantedAmounts(Store& store, const JournalFilter& filter) {
    const std::vector<bool> within = accountsWithin(store, filter.account, filter.currency);
    std::vector<Range> ranges(within.size(), noAmount);
    std::map<Currency, Range> byCurrency;
    std::exception_ptr unreadable;
    bool fitsSome = within.size() == 1;
    for (size_t id = 1; id < within.size(); ++id) {
        const auto [name, currency] = store.accounts.at(AccountId(id));
        if (byCurrency.emplace(currency, noAmount).second) {
            try {
                byCurrency[currency] = rangeIn(filter.amount, currency);
                fitsSome = true;
            } catch (const BadInput&) {
                unreadable = std::current_exception(); // 19.99 is no amount in yen, but may be in dollars.
            }
        }
        ranges[id] =
            within[id] && (!filter.isAccountExact || name == filter.account) ? byCurrency[currency] : noAmount;
    }
    if (!fitsSome)
        std::rethrow_exception(unreadable);
    return ranges;
}

std::vector<EntryId> searchJournal(Store& store, const JournalFilter& filter, const std::vector<Range>& amounts,
                                   EntryId after, EntryId last) {
    std::vector<bool> hit(size_t(last - after));
    const auto mark = [&](const Line& line, bool value) {
        const auto [least, most] = amounts.at(size_t(line.account));
        if (qAbs(line.amount) >= least && qAbs(line.amount) <= most &&
            line.effectiveAt <= filter.effectiveThrough)
            hit.at(size_t(line.entry - after - 1)) = value;
    };
    if (filter.change != ChangeKind::Void)
        forEachLine(store, after, last, filter.effectiveThrough, [&](const Line& line) {
            if (!filter.change || (line.effectiveAt <= filter.since) == (filter.change == ChangeKind::Late))
                mark(line, true);
        });
    if (filter.change)
        forEachVoidLine(store, after, last,
                        [&](const Line& line) { mark(line, filter.change == ChangeKind::Void); });

    std::vector<EntryId> ids = filter.text.isEmpty() && filter.source.isEmpty()
                                   ? IdList(last).slice(after, last - after)
                                   : findEntries(store, after, last, filter.text, filter.source);
    std::erase_if(ids, [&](EntryId id) { return !hit[size_t(id - after - 1)]; });
    return ids;
}

} // namespace

Matches findInJournal(Store& store, const JournalFilter& filter, const Matches& known, EntryId lastEntry,
                      const Progress& progress) {
    if (filter == JournalFilter{.after = filter.after, .since = filter.since})
        return {IdList(lastEntry).part(std::min(filter.after, lastEntry), lastEntry), lastEntry};
    const std::vector<Range> amounts = wantedAmounts(store, filter);
    return Matches{known.ids, std::max(known.searched, filter.after)}.extendedTo(
        lastEntry,
        [&](EntryId after, EntryId last) { return searchJournal(store, filter, amounts, after, last); },
        progress);
}

IdList filterVoided(Store& store, const IdList& ids, EntryId lastEntry, bool keep) {
    std::vector<EntryId> pairs = voidedPairs(store, lastEntry);
    if (keep) {
        std::erase_if(pairs, [&](EntryId id) { return !ids.indexOf(id); });
        return IdList(pairs);
    }
    std::vector<EntryId> rest;
    std::ranges::set_difference(ids.slice(0, ids.size()), pairs, std::back_inserter(rest));
    return IdList(std::move(rest));
}

Badge entryBadge(const Entry& entry) {
    if (entry.voidedBy != 0)
        return {fill(Text::tr("voided by %1"), entry.voidedBy), Tone::Undone};
    if (entry.voids != 0)
        return {fill(entry.isLate ? Text::tr("voids %1, late") : Text::tr("voids %1"), entry.voids),
                Tone::Undone};
    if (entry.isLate)
        return {Text::tr("late"), Tone::Caution};
    if (entry.replaces != 0)
        return {fill(Text::tr("replaces %1"), entry.replaces), Tone::Good};
    return {entry.person.isEmpty() ? Text::tr("posted") : Text::tr("by hand"), Tone::Good};
}

std::vector<Column> journalColumns() {
    using enum Column::Kind;
    return {{Text::tr("Entry"), Number},      {Text::tr("Recorded"), Time}, {Text::tr("Effective"), Time},
            {Text::tr("Description"), Prose}, {Text::tr("Debit"), Name},    {Text::tr("Credit"), Name},
            {Text::tr("Amount"), Amount},     {Text::tr("Currency"), Word}, {Text::tr("Status"), Status}};
}

Row journalRow(const Entry& entry) {
    return {entry.id,
            {entry.id, entry.recordedAt, entry.effectiveAt, entry.description, entry.debited().join(", "),
             entry.credited().join(", "), entry.amount(), entry.amount().currency.code(), entryBadge(entry)}};
}

Row journalRowFor(const Entry& entry, const QString& account) {
    Row row = journalRow(entry);
    if (const auto posting = std::ranges::find(entry.postings, account, &Posting::account);
        posting != entry.postings.end())
        *std::ranges::find_if(row.cells, [](const Cell& cell) { return std::holds_alternative<Money>(cell); }) =
            posting->amount;
    return row;
}

Json journalJson(const Entry& entry) {
    std::vector<Json::Field> fields = entryFields(entry);
    fields.insert(fields.begin() + 5, {"voided_by", Json::orNull(entry.voidedBy)});
    fields.emplace_back("late", entry.isLate);
    return Json::object(fields);
}

} // namespace hl
