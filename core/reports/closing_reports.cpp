#include "ledger/closing.h"
#include "reports/balances.h"
#include "reports/catalogue.h"
#include "reports/changes.h"
#include "store/reconciliations.h"

#include <set>

namespace hl {

namespace {
using enum Column::Kind;

// By account, the numbers of the first few entries that were recorded after the close and dated before it.
std::map<AccountId, QStringList> entriesSince(Store& store, const Close& close, EntryId lastEntry,
                                              const Progress& progress) {
    constexpr qsizetype mostNamed = 30;
    std::map<AccountId, std::set<EntryId>> late;
    forEachLine(
        store, close.lastEntry, lastEntry, close.through,
        [&](const Line& line) { late[line.account].insert(line.entry); }, progress);
    std::map<AccountId, QStringList> named;
    for (const auto& [account, entries] : late) {
        for (auto entry = entries.begin(); entry != entries.end() && named[account].size() < mostNamed; ++entry)
            named[account] << fill("#%1", *entry);
        if (std::ssize(entries) > mostNamed)
            named[account] << fill(Text::tr("and %1 more"), std::ssize(entries) - mostNamed);
    }
    return named;
}

Report lateEntries(Store& store, const ReportRequest& request, const Progress& progress) {
    std::vector<Close> closes = standingCloses(readCloses(store), request.moment.position);
    std::erase_if(closes, [&](const Close& close) { return close.through > request.through; });
    if (closes.empty())
        return {Listing::of({}), {{Text::tr("Close"), Text::tr("No period was closed by then.")}}};
    const Close& close = closes.back();

    std::map<Account, Change> changes;
    const Moment asClosed{recordAt(store, close.position), endOfTime};
    for (const Change& change : changesBetween(store, asClosed, request.moment, close.through))
        changes[{change.account, change.after.currency}] = change;
    auto entries = entriesSince(store, close, request.lastEntry(), progress);
    std::vector<Row> rows;
    for (const auto& [name, now] : balancesAt(store, request.moment, close.through)) {
        const Money zero{0, now.currency};
        const Change& change =
            changes.try_emplace({name, now.currency}, Change{name, now, zero, zero, zero, now}).first->second;
        rows.push_back({0,
                        {name, now.currency.code(), change.before, change.late, change.voids, now,
                         entries[store.accounts.find({name, now.currency})].join(u' ')}});
    }
    return {Listing::of(std::move(rows)), {{Text::tr("Close"), describeClose(close, store.zone())}}};
}

Report closeList(Store& store, const ReportRequest& request, const Progress& /*progress*/) {
    std::vector<Row> rows;
    for (const Close& close : readCloses(store))
        if (close.position <= request.moment.position)
            rows.push_back({0,
                            {close.isReopening ? Badge{Text::tr("reopened"), Tone::Undone}
                                               : Badge{Text::tr("closed"), Tone::Good},
                             store.zone().formatDay(close.through), close.at, close.person, close.lastEntry,
                             close.note.simplified(), asText(close.head.toHex())}});
    return {Listing::of(std::move(rows)), {}};
}

Badge tieOutBadge(const ReconciliationRecord& record) {
    if (record.closing.isEmpty())
        return {Text::tr("not tried"), Tone::Quiet};
    return record.meetsClosing ? Badge{Text::tr("ties out"), Tone::Good}
                               : Badge{Text::tr("differs"), Tone::Caution};
}

Report reconciliationList(Store& store, const ReportRequest& request, const Progress& /*progress*/) {
    std::vector<Row> rows;
    for (const ReconciliationRecord& each : readReconciliations(store, request.moment.position))
        if (each.period.second >= request.from && each.period.first <= request.through)
            rows.push_back({0,
                            {each.at, each.source, each.report, each.period.first, each.period.second,
                             each.matched, each.differences, each.unbookedFees, tieOutBadge(each), each.closing,
                             each.person, asText(each.digest)}});
    return {Listing::of(std::move(rows)), {}};
}
} // namespace

ReportKind lateEntriesReport() {
    return {"late-entries",
            Text::tr("Late entries"),
            Text::tr("As closed + late entries + later voids = as known now."),
            {{Text::tr("Account"), Name},
             {Text::tr("Currency"), Word},
             {Text::tr("As closed"), Amount},
             {Text::tr("Late entries"), Amount},
             {Text::tr("Later voids"), Amount},
             {Text::tr("As known now"), Amount},
             {Text::tr("Entries"), Prose}},
            Link::Kind::Account,
            lateEntries};
}

ReportKind closesReport() {
    return {"closes",
            Text::tr("Closes"),
            Text::tr("Each closing and reopening, with its person, time and chain head."),
            {{Text::tr("Action"), Status},
             {Text::tr("Through"), Word},
             {Text::tr("Recorded"), Time},
             {Text::tr("Person"), Name},
             {Text::tr("Last entry"), Number},
             {Text::tr("Warnings or reason"), Prose},
             {Text::tr("Chain head"), Name}},
            Link::Kind::None,
            closeList};
}

ReportKind reconciliationsReport() {
    return {"reconciliations",
            Text::tr("Reconciliations"),
            Text::tr("The last result for each provider's report that was compared."),
            {{Text::tr("Compared"), Time},
             {Text::tr("Source"), Word},
             {Text::tr("Report"), Prose},
             {Text::tr("From"), Time},
             {Text::tr("Through"), Time},
             {Text::tr("Matched"), Number},
             {Text::tr("Differences"), Number},
             {Text::tr("Unbooked fees"), Number},
             {Text::tr("Tie out"), Status},
             {Text::tr("Closing balance"), Name},
             {Text::tr("Person"), Name},
             {Text::tr("Report's SHA-256"), Name}},
            Link::Kind::None,
            reconciliationList};
}

} // namespace hl
