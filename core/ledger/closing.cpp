#include "ledger/closing.h"

#include "domain/text.h"
#include "ledger/ledger.h"
#include "ledger/manual.h"
#include "store/concerns.h"
#include "store/entries.h"

namespace hl {

namespace {
Close recordClose(Transaction& transaction, const Close& close) {
    transaction.seal();
    transaction.recordAfter(transaction.head().recordedAt);
    appendClose(transaction, close);
    transaction.seal();
    return readCloses(transaction.store()).back();
}
} // namespace

void checkCanClose(Store& store, QDate lastDay, Position position, Instant now) {
    const Zone& zone = store.zone();
    if (lastDay > zone.date(now))
        throw Refusal(fill(Text::tr("%1 has not come yet, so it cannot be closed."),
                           zone.formatDay(zone.endOf(lastDay))));
    if (const Instant closed = closedThrough(readCloses(store), position); zone.endOf(lastDay) <= closed)
        throw Refusal(fill(Text::tr("The books are already closed through %1."), zone.formatDay(closed)));
}

Close closePeriod(Transaction& transaction, QDate lastDay, const QString& person, const QStringList& warnings) {
    checkPerson(person);
    checkCanClose(transaction.store(), lastDay, transaction.position(), transaction.world().now());
    return recordClose(transaction,
                       {false, transaction.store().zone().endOf(lastDay), person, warnings.join(u'\n')});
}

Close reopenPeriod(Transaction& transaction, const QString& person, const QString& reason) {
    checkIntent({person, reason, {}});
    if (closedThrough(transaction) == neverClosed)
        throw Refusal(Text::tr("No period is closed."));
    Close reopening = recordClose(transaction, {true, closedThrough(transaction), person, reason});

    Store& store = transaction.store();
    for (const Concern& concern :
         readConcerns(store, openConcerns(store, transaction.head()), transaction.position()))
        if (concern.kind == ConcernKind::Late &&
            readEntry(store, concern.entry, transaction.tally().entries).value_or(Entry()).effectiveAt >
                closedThrough(transaction))
            appendDecision(transaction, concern.id, {.note = "Its period was reopened."});
    return reopening;
}

QString describeClose(const Close& close, const Zone& zone) {
    return fill(close.isReopening ? Text::tr("The period through %1 was reopened by %2 on %3, after entry %4.")
                                  : Text::tr("Closed through %1 by %2 on %3, after entry %4."),
                zone.formatDay(close.through), close.person, zone.formatWithZone(close.at), close.lastEntry);
}

Moment settledMoment(Store& store, KnownAt knownAt, bool mayWrite) {
    const Instant now = systemNow();
    Moment asked = momentAt(store, knownAt, now);
    if (!asked.isProvisional)
        return asked;
    const Instant at = std::min(asked.knownAt, std::max(now, asked.recordedAt));
    if (mayWrite && isWritableLedger(store.path()))
        Ledger(store.path()).write([&](Transaction& transaction) {
            transaction.recordAfter(at);
            appendMarker(transaction, "export");
        });
    return momentAt(store, at, now);
}

} // namespace hl
