#include "ledger/journal.h"

#include "store/entries.h"
#include "store/messages.h"

namespace hl {

EntryId appendEntry(Transaction& transaction, const Entry& entry) {
    checkBalanced(entry.postings);
    const EntryId id = appendEntryRows(transaction, entry);
    if (transaction.sendsMessages)
        appendMessage(transaction, id);
    return id;
}

Entry voidOf(const Entry& original, Instant at, const QString& reason) {
    return {.effectiveAt = std::max(at, original.effectiveAt),
            .description = fill("Void of entry %1: %2", original.id, reason),
            .postings = original.reversed(),
            .source = original.source,
            .movement = original.movement,
            .reason = reason,
            .voids = original.id};
}

} // namespace hl
