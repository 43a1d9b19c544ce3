#pragma once

#include "ledger/manual.h"
#include "store/concerns.h"

// What people do about things that need attention. Each decision is appended, and each concern takes one.
// Each function throws Refusal before writing anything.
namespace hl {

// What an entry by hand might start from, as the text of its fields. Any may be empty.
struct Suggestion {
    QString debit;
    QString credit;
    QString amount;
    QString currency;
    QString description;
    std::optional<Instant> effectiveAt;

    static Suggestion like(const Entry& entry);
};
Suggestion suggestionFor(Store& store, DeliveryId delivery);

// Runs the event again with today's code and settings, or queues a dead message again.
void retryConcern(Transaction& transaction, ConcernId id, const QString& person);

struct Rerun {
    qint64 entries = 0;
    qint64 stillHeld = 0;
    [[nodiscard]] QString summary() const;
};
// Retries a source's held events, and those that were noted only because its mapping did not know them.
Rerun rerunSource(Transaction& transaction, const QString& sourceName, const QString& person);

void dismissConcern(Transaction& transaction, ConcernId id, const Intent& intent);

// The entry is effective at the event's time unless told otherwise, and settles its movement:
// a later event for it books nothing more.
EntryId postForConcern(Transaction& transaction, ConcernId id, Entry entry, const Intent& intent);

// Queues a message that is sent, dead or waiting out a delay, under the same id.
void resendMessage(Transaction& transaction, EntryId entry, const QString& person);

} // namespace hl
