#pragma once

#include "store/transaction.h"

namespace hl {

// Every entry is written here, with its message, so that neither exists without the other.
// Throws Refusal, before writing anything, if the entry does not balance.
EntryId appendEntry(Transaction& transaction, const Entry& entry);

// The entry that reverses `original`. It is never effective before it.
Entry voidOf(const Entry& original, Instant at, const QString& reason);

} // namespace hl
