#pragma once

#include "domain/entry.h"
#include "domain/error.h"
#include "domain/zone.h"

#include <variant>

namespace hl {

struct AfterEntry {
    EntryId entry = 0;
    bool operator==(const AfterEntry&) const = default;
};
struct Latest {
    bool operator==(const Latest&) const = default;
};

// A place on the ledger's recorded timeline.
using KnownAt = std::variant<Latest, Instant, AfterEntry>;

class AmbiguousTime : public BadInput {
public:
    AmbiguousTime(const QString& message, std::vector<Instant> choices)
        : BadInput(message), readings(std::move(choices)) {}
    std::vector<Instant> readings;
};

// Reads a time as a person types it. Throws BadInput, or AmbiguousTime rather than pick a reading.
KnownAt parseTypedTime(const QString& text, const Zone& zone, Instant now);

} // namespace hl
