#pragma once

#include "domain/world.h"
#include "store/chain.h"
#include "store/store.h"

namespace hl {

// A stretch of recorded time, cut into equal slices.
struct Timeline {
    Instant from;
    Instant to;
    int slices = 1;

    [[nodiscard]] Instant edge(int index) const {
        return index == slices ? to : from + ((to - from) / slices * index);
    }
    bool operator==(const Timeline&) const = default;
};

// The tally at each edge: one more than there are slices.
std::vector<Tally> talliesAlong(Store& store, const Timeline& timeline);

// What an account's balance was believed to be at each edge, and just before its first void since the edge
// before.
struct BalancePoint {
    qint64 balance = 0;
    std::optional<qint64> beforeVoid; // So that a figure that stood only briefly is still seen.
};
std::vector<BalancePoint> balanceAlong(Store& store, const Timeline& timeline, const Account& account,
                                       Instant effectiveThrough, const Progress& progress = ignoreProgress);

} // namespace hl
