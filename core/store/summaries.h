#pragma once

#include "domain/world.h"
#include "store/store.h"
#include "store/summary_format.h"

namespace hl {

// The journal is summarised in blocks of 256, 4,096, 65,536 and 1,048,576 entries, each sorted by effective
// time. Any known-at moment is at most 15 blocks of each size and a short tail, and any effective time is
// one chunk of each of those blocks.

Totals totalsAt(Store& store, EntryId lastEntry, Instant effectiveThrough = endOfTime);

// Every line of the entries after `after` up to `lastEntry`, in no set order.
void forEachLine(Store& store, EntryId after, EntryId lastEntry, Instant effectiveThrough,
                 const std::function<void(const Line&)>& take, const Progress& progress = ignoreProgress);

// The lines of the voids among those entries, in entry order.
void forEachVoidLine(Store& store, EntryId after, EntryId lastEntry,
                     const std::function<void(const Line&)>& take);

// Writes the blocks that the entries after `before` complete.
void extendSummaries(Store& store, EntryId before, EntryId lastEntry);

// Recomputes every block from the postings, and reports entries that do not balance and blocks that differ.
void checkSummaries(Store& store, EntryId lastEntry, const std::function<void(const QString&)>& report,
                    const Progress& progress);

} // namespace hl
