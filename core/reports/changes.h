#pragma once

#include "domain/json_text.h"
#include "domain/table.h"
#include "store/chain.h"
#include "store/store.h"

namespace hl {

// before + fresh + late + voids = after, exactly.
struct Change {
    QString account;
    Money before;
    Money fresh; // Happened after the first moment.
    Money late;  // Had already happened by the first moment, but was recorded after it.
    Money voids;
    Money after;
};

// The accounts with any entry between the two moments. Throws BadInput if `to` is before `from`.
std::vector<Change> changesBetween(Store& store, const Moment& from, const Moment& to,
                                   Instant effectiveThrough = endOfTime);

Table changesTable(const std::vector<Change>& changes);
Json changesJson(const std::vector<Change>& changes, const Moment& from, const Moment& to);

} // namespace hl
