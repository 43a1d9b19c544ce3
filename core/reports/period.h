#pragma once

#include "reports/listing.h"
#include "store/chain.h"
#include "store/summaries.h"

namespace hl {

// What a report is about: what was known at one moment of what happened between two times.
struct Scope {
    Moment moment;
    Instant from = Instant::min();
    Instant through = endOfTime;
    bool isNet = false; // Leaves out each entry and its void, where both are in the period.

    [[nodiscard]] bool holds(Instant at) const { return at >= from && at <= through; }
    [[nodiscard]] EntryId lastEntry() const { return moment.tally.entries; }
    [[nodiscard]] Instant beforeStart() const { return from == Instant::min() ? from : from - Duration(1); }
};

// The first and last instant of "2026-12" or "December 2026". Throws BadInput.
Span monthNamed(const QString& text, const Zone& zone);
Span monthOf(QDate day, const Zone& zone);

// The entries that a net report leaves out, in order. None for a gross one.
std::vector<EntryId> entriesNettedOut(Store& store, const Scope& scope);
// The lines of the entries in scope, in no set order.
void forEachLineIn(Store& store, const Scope& scope, const std::function<void(const Line&)>& take,
                   const Progress& progress = ignoreProgress);
IdList entriesIn(Store& store, const Scope& scope, const Progress& progress = ignoreProgress);

} // namespace hl
