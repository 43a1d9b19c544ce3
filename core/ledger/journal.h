#pragma once

#include "store/transaction.h"

namespace hl {

// Every entry is written here, with its message, so that neither exists without the other.
// Throws Refusal, before writing anything, if the entry does not balance, or a person dates it in a closed
// period. A sender's entry there is accepted, and flagged.
EntryId appendEntry(Transaction& transaction, const Entry& entry);

void checkIsOpen(Instant at, Instant closedThrough, const Zone& zone); // Throws Refusal.

// The entry that reverses `original`. It is never effective before it.
Entry voidOf(const Entry& original, Instant at, const QString& reason);

} // namespace hl
