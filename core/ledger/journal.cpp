#include "ledger/journal.h"

#include "store/closes.h"
#include "store/concerns.h"
#include "store/entries.h"
#include "store/messages.h"

namespace hl {

void checkIsOpen(Instant at, Instant closedThrough, const Zone& zone) {
    if (at <= closedThrough)
        throw Refusal(fill(Text::tr("The books are closed through %1. Date it later, or reopen the period."),
                           zone.formatDay(closedThrough)));
}

EntryId appendEntry(Transaction& transaction, const Entry& entry) {
    checkBalanced(entry.postings);
    const bool isLate = entry.effectiveAt <= closedThrough(transaction);
    if (!entry.person.isEmpty())
        checkIsOpen(entry.effectiveAt, closedThrough(transaction), transaction.store().zone());
    const EntryId id = appendEntryRows(transaction, entry);
    if (isLate)
        appendConcern(transaction, {ConcernKind::Late, 0, id,
                                    fill("Entry %1, for %2, is dated %3, in a period that was already closed.",
                                         id, entry.amount().withCode(),
                                         transaction.store().zone().formatDay(entry.effectiveAt))});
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
