#pragma once

#include "store/deliveries.h"

namespace hl {

// What the stopped duplicates would have booked, in a system that counted every copy.
// It remembers running totals along the way, so that moving to another moment reads only a short stretch.
class CopyCounter {
public:
    Totals extraAt(Store& store, DeliveryId lastDelivery, Instant effectiveThrough,
                   const Progress& progress = ignoreProgress);

private:
    Instant m_effectiveThrough = endOfTime;
    std::vector<std::vector<std::pair<AccountId, Sides>>> m_stretches;
};

// The money those copies would have moved, a currency at a time.
std::vector<Money> turnoverOf(Store& store, const Totals& totals);

} // namespace hl
