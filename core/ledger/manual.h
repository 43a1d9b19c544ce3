#pragma once

#include "domain/claim.h"
#include "store/transaction.h"

// What people do to the journal. Each function throws Refusal or BadInput before writing anything.
namespace hl {

struct Intent {
    QString person;
    QString reason;
    std::optional<Instant> effectiveAt; // Otherwise the original's time while that is open, else now.
};

struct Voided {
    EntryId voidEntry = 0;
    bool isNew = true; // False if it had been voided already.
    EntryId replacement = 0;
};

Voided voidEntry(Transaction& transaction, EntryId id, const Intent& intent);

// A void and its replacement. An empty description keeps the original's.
Voided correctEntry(Transaction& transaction, EntryId id, const std::vector<Posting>& postings,
                    const QString& description, const Intent& intent);

// `entry` gives the postings and description, and the movement if this settles an event.
EntryId postByHand(Transaction& transaction, Entry entry, const Intent& intent);

// "Entry 2 is voided by entry 3."
QString describeVoid(EntryId id, const Voided& voided);

// A two-line entry as a person types it.
Flow typedFlow(const QString& debit, const QString& credit, const QString& amount, const QString& currency);

void checkPerson(const QString& name);
void checkIntent(const Intent& intent);

// The name of whoever is logged in.
QString currentPerson();

} // namespace hl
