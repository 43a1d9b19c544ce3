#include "reports/catalogue.h"
#include "reports/journal_report.h"
#include "store/closes.h"
#include "store/deliveries.h"
#include "store/entries.h"

namespace hl {

using namespace std::chrono_literals;

namespace {
using enum Column::Kind;
using enum Column::Use;

constexpr int cutOffDays = 5;
constexpr int lineBits = 16; // A posting's id is its entry's number, then its place in that entry.

std::vector<Row> postingRows(Store& store, Listing::Ids postings, EntryId lastEntry) {
    std::vector<EntryId> ids;
    for (const qint64 posting : postings)
        if (ids.empty() || ids.back() != posting >> lineBits)
            ids.push_back(posting >> lineBits);
    const std::vector<Entry> entries = readEntries(store, ids, lastEntry);
    std::vector<Row> rows;
    for (auto entry = entries.begin(); const qint64 posting : postings) {
        entry = std::ranges::find(entry, entries.end(), posting >> lineBits, &Entry::id);
        const auto line = size_t(posting & ((1 << lineBits) - 1));
        if (entry == entries.end() || line >= entry->postings.size())
            throw Failure(
                fill(Text::tr("The ledger is damaged: entry %1 is missing. Run verify."), posting >> lineBits));
        const auto& [account, amount] = entry->postings[line];
        rows.push_back(
            {entry->id,
             {entry->id, entry->effectiveAt, entry->recordedAt, entry->description, account,
              amount.currency.code(), amount.minor > 0 ? amount : Cell(), amount.minor < 0 ? -amount : Cell(),
              entryBadge(*entry), amount, entry->source, asText(entry->movement.id),
              entry->delivery != 0 ? entry->delivery : Cell(), entry->person, entry->reason}});
    }
    return rows;
}

Report journalByPosting(Store& store, const ReportRequest& request, const Progress& progress) {
    std::vector<quint16> lines(size_t(request.lastEntry()) + 1);
    forEachLineIn(store, request, [&](const Line& line) { ++lines.at(size_t(line.entry)); }, progress);
    std::vector<qint64> postings;
    for (EntryId entry = 1; entry <= request.lastEntry(); ++entry)
        for (qint64 line = 0; line < lines[size_t(entry)]; ++line)
            postings.push_back((entry << lineBits) + line);
    return {{IdList(std::move(postings)),
             [last = request.lastEntry()](Store& reader, Listing::Ids ids) {
                 return postingRows(reader, ids, last);
             }},
            {}};
}

auto entriesKnownAt(EntryId lastEntry) {
    return [lastEntry](Store& store, Listing::Ids ids) { return readEntries(store, ids, lastEntry); };
}

QString lagText(Duration lag) {
    const auto seconds = std::chrono::floor<std::chrono::seconds>(std::chrono::abs(lag));
    QString text = fill(Text::tr("%1 d %2 h"), seconds / 24h, seconds % 24h / 1h);
    if (seconds < 24h)
        text = seconds < 1h ? fill(Text::tr("%1 min %2 s"), seconds / 1min, seconds % 1min / 1s)
                            : fill(Text::tr("%1 h %2 min"), seconds / 1h, seconds % 1h / 1min);
    return lag <= -1s ? fill(Text::tr("%1 early"), text) : text;
}

Report cutOffList(Store& store, const ReportRequest& request, const Progress& progress) {
    const Zone& zone = store.zone();
    const Instant end = request.through != endOfTime
                            ? request.through
                            : monthOf(zone.date(request.moment.knownAt).addMonths(-1), zone).second;
    const EntryId knownAtEnd = momentAt(store, end, {}).tally.entries;
    const Span near(zone.startOf(zone.date(end).addDays(1 - cutOffDays)),
                    zone.endOf(zone.date(end).addDays(cutOffDays)));
    std::vector<EntryId> ids;
    forEachLineIn(
        store, {request.moment},
        [&](const Line& line) {
            const bool crosses = (line.effectiveAt <= end) != (line.entry <= knownAtEnd);
            if ((crosses && line.effectiveAt >= request.from) ||
                (line.effectiveAt >= near.first && line.effectiveAt <= near.second))
                ids.push_back(line.entry);
        },
        progress);
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());

    const auto toRow = [end](const Entry& entry) {
        Badge side{entry.effectiveAt <= end ? Text::tr("before") : Text::tr("after"), Tone::Quiet};
        if ((entry.effectiveAt <= end) != (entry.recordedAt <= end))
            side = {entry.effectiveAt <= end ? Text::tr("before, recorded after")
                                             : Text::tr("after, recorded before"),
                    Tone::Caution};
        const Duration lag = entry.recordedAt - entry.effectiveAt;
        return Row{entry.id,
                   {entry.id, side, entry.effectiveAt, entry.recordedAt, lagText(lag), entry.description,
                    entry.amount(), entry.amount().currency.code(), qint64(lag / 1s), entryBadge(entry)}};
    };
    return {Listing::of(IdList(std::move(ids)), entriesKnownAt(request.lastEntry()), toRow),
            {{Text::tr("Period end"), zone.format(end)}}};
}

Report voidList(Store& store, const ReportRequest& request, const Progress& /*progress*/) {
    std::vector<EntryId> ids;
    forEachVoidLine(store, 0, request.lastEntry(), [&](const Line& line) {
        if (request.holds(line.effectiveAt) && (ids.empty() || ids.back() != line.entry))
            ids.push_back(line.entry);
    });
    const auto rows = [last = request.lastEntry()](Store& reader, Listing::Ids some) {
        std::vector<Row> made;
        for (const Entry& entry : readEntries(reader, some, last)) {
            const Entry original = readEntry(reader, entry.voids, last).value_or(Entry());
            made.push_back(
                {entry.id,
                 {entry.id, entry.effectiveAt, entry.recordedAt, entry.voids, original.description,
                  entry.amount(), entry.amount().currency.code(), entry.reason,
                  entry.person.isEmpty() ? fill(Text::tr("%1 (the sender)"), entry.source) : entry.person}});
        }
        return made;
    };
    return {{IdList(std::move(ids)), rows}, {}};
}

Report duplicateList(Store& store, const ReportRequest& request, const Progress& /*progress*/) {
    const auto rows = [last = request.lastEntry()](Store& reader, Listing::Ids some) {
        std::vector<Row> made;
        for (const Delivery& copy : readDeliveries(reader, some)) {
            const Delivery first = readDelivery(reader, copy.repeats);
            const auto booked =
                first.entries.empty() ? std::nullopt : readEntry(reader, first.entries.front(), last);
            made.push_back(
                {copy.id,
                 {copy.id, copy.receivedAt, copy.source, asText(copy.key), first.id,
                  lagText(copy.receivedAt - first.receivedAt), booked ? booked->id : Cell(),
                  booked ? booked->amount() : Cell(), booked ? booked->amount().currency.code() : QString()}});
        }
        return made;
    };
    return {{IdList(deliveriesReceived(store, {request.from, request.through}, request.moment.tally.requests,
                                       Outcome::Duplicate)),
             rows},
            {}};
}
} // namespace

ReportKind journalReport() {
    return {"journal",
            Text::tr("Journal"),
            Text::tr("Every posting in the period."),
            {{Text::tr("Entry"), Number},
             {Text::tr("Effective"), Time},
             {Text::tr("Recorded"), Time},
             {Text::tr("Description"), Prose},
             {Text::tr("Account"), Name},
             {Text::tr("Currency"), Word},
             {Text::tr("Debit"), Amount},
             {Text::tr("Credit"), Amount},
             {Text::tr("Status"), Status},
             {Text::tr("Amount"), Amount, Detail},
             {Text::tr("Source"), Word, Detail},
             {Text::tr("Movement"), Name, Detail},
             {Text::tr("Delivery"), Number, Detail},
             {Text::tr("Person"), Name, Detail},
             {Text::tr("Reason"), Name, Detail}},
            Link::Kind::Entry,
            journalByPosting};
}

ReportKind cutOffReport() {
    return {
        "cut-off",
        Text::tr("Cut-off list"),
        Text::tr("Entries within five days of the period's end, and any that were recorded on its other side."),
        {{Text::tr("Entry"), Number},
         {Text::tr("Side"), Status},
         {Text::tr("Effective"), Time},
         {Text::tr("Recorded"), Time},
         {Text::tr("Lag"), Word},
         {Text::tr("Description"), Prose},
         {Text::tr("Amount"), Amount},
         {Text::tr("Currency"), Word},
         {Text::tr("Lag in seconds"), Number, Detail},
         {Text::tr("Status"), Status, Detail}},
        Link::Kind::Entry,
        cutOffList};
}

ReportKind voidsReport() {
    return {"voids",
            Text::tr("Voids"),
            Text::tr("What was undone, why, and by whom."),
            {{Text::tr("Entry"), Number},
             {Text::tr("Effective"), Time},
             {Text::tr("Recorded"), Time},
             {Text::tr("Voids"), Number},
             {Text::tr("Original"), Name},
             {Text::tr("Amount"), Amount},
             {Text::tr("Currency"), Word},
             {Text::tr("Reason"), Prose},
             {Text::tr("Person"), Name}},
            Link::Kind::Entry,
            voidList};
}

ReportKind duplicatesReport() {
    return {"duplicates",
            Text::tr("Duplicates stopped"),
            Text::tr("Copies received in the period, and the amount that each did not book again."),
            {{Text::tr("Delivery"), Number},
             {Text::tr("Received"), Time},
             {Text::tr("Source"), Word},
             {Text::tr("Key"), Prose},
             {Text::tr("Copy of"), Number},
             {Text::tr("Later by"), Word},
             {Text::tr("Entry"), Number},
             {Text::tr("Amount"), Amount},
             {Text::tr("Currency"), Word}},
            Link::Kind::Delivery,
            duplicateList};
}

} // namespace hl
