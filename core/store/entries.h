#pragma once

#include "store/transaction.h"

namespace hl {

// Throws Refusal if the postings would take a currency's turnover, the sum of all its debits, past 2^63 - 1.
// That bound keeps every balance and every partial sum in range, and leaves room to void everything.
void checkRoomFor(Transaction& transaction, const std::vector<Posting>& postings);

// Numbers and stamps the entry and appends it with its postings.
EntryId appendEntryRows(Transaction& transaction, const Entry& entry);

// In the order of `ids`. `lastEntry` is the moment that `voidedBy` is read for.
std::vector<Entry> readEntries(Store& store, std::span<const EntryId> ids, EntryId lastEntry);
std::optional<Entry> readEntry(Store& store, EntryId id, EntryId lastEntry);

std::vector<EntryId> entriesAt(Store& store, Position position);

// Voids and the entries they void, as known at `lastEntry`, where both are effective in the span. In order.
std::vector<EntryId> voidedPairs(Store& store, EntryId lastEntry,
                                 const Span& effective = {Instant::min(), endOfTime});
std::vector<DeliveryId> deliveriesBehind(Store& store, std::span<const EntryId> entries);
// A source's entries that book any of these movements.
std::vector<EntryId> entriesOfMovements(Store& store, const QString& source, const QByteArrayList& ids,
                                        EntryId lastEntry);

// Entries in the range whose description, reason, person, movement or key holds `text`, and that came from
// `source`. An empty argument matches everything.
std::vector<EntryId> findEntries(Store& store, EntryId after, EntryId last, const QString& text,
                                 const QString& source);

// `text` as a pattern for LIKE … ESCAPE '\'.
QString containing(QString text);

} // namespace hl
