#include "ledger/decisions.h"

#include "ledger/events.h"
#include "ledger/setup.h"
#include "senders/accounts.h"
#include "senders/sender.h"
#include "store/claims.h"
#include "store/deliveries.h"
#include "store/messages.h"
#include "store/settings.h"

namespace hl {

namespace {

Concern openConcern(Transaction& transaction, ConcernId id) {
    const std::vector<Concern> found =
        readConcerns(transaction.store(), std::array{id}, transaction.position());
    if (found.empty())
        throw Refusal(fill(Text::tr("There is no item %1 that needs attention."), id));
    if (const auto& decision = found.front().decision)
        throw Refusal(fill(Text::tr("Item %1 was already %2."), id, nameOf(decision->action)));
    return found.front();
}

bool runAgain(Transaction& transaction, const Concern& concern) {
    Store& store = transaction.store();
    const Event event = rereadEvent(store, concern.delivery);
    if (concern.kind == ConcernKind::WaitingVoid)
        return applyVoidOrder(transaction, event);
    if (concern.kind == ConcernKind::Unbooked)
        return !event.reading.expectation || isAliasClaimed(transaction, event.reading.expectation->aliases);
    if (concern.kind == ConcernKind::Mismatch)
        return rereadEvent(store, readDelivery(store, concern.delivery).repeats).reading.meaning() ==
               event.reading.meaning();
    applyEvent(transaction, event);
    return true;
}

} // namespace

Suggestion Suggestion::like(const Entry& entry) {
    if (entry.postings.size() != 2)
        return {.description = entry.description, .effectiveAt = entry.effectiveAt};
    return {entry.debited().value(0),       entry.credited().value(0), entry.amount().plain(),
            entry.amount().currency.code(), entry.description,         entry.effectiveAt};
}

Suggestion suggestionFor(Store& store, DeliveryId delivery) {
    const auto [source, id, reading] = rereadEvent(store, delivery);
    const Instant at = reading.occurredAt.value_or(readDelivery(store, delivery).receivedAt);
    if (!reading.expectation && !reading.claims.empty()) {
        const Claim& claim = reading.claims.front();
        const Flow flow{source.renamed(claim.flow.debit), source.renamed(claim.flow.credit), claim.flow.amount};
        return Suggestion::like(
            {.effectiveAt = std::min(claim.at, at), .description = claim.note, .postings = flow.postings()});
    }
    const Flow flow =
        standardFlow(reading.expectation ? "payment" : reading.movement.type, source.name, {}).value_or(Flow());
    return {source.renamed(flow.debit),
            source.renamed(flow.credit),
            {},
            reading.currency ? reading.currency->code() : QString(),
            {},
            at};
}

void retryConcern(Transaction& transaction, ConcernId id, const QString& person) {
    const Concern concern = openConcern(transaction, id);
    if (concern.kind == ConcernKind::Late)
        throw Refusal(
            Text::tr("A late entry is already in the ledger. Dismiss the item, or reopen the period."));
    if (concern.kind == ConcernKind::DeadMessage) {
        resendMessage(transaction, concern.entry, person);
        return;
    }
    if (!runAgain(transaction, concern))
        throw Refusal(fill(Text::tr("Nothing has changed. %1"), concern.detail));
    appendDecision(transaction, id, {Action::Retried, person});
}

QString Rerun::summary() const {
    return fill(Text::tr("New entries: %1. Events that are still held: %2."), entries, stillHeld);
}

Rerun rerunSource(Transaction& transaction, const QString& sourceName, const QString& person) {
    const std::vector<SourceVersion> versions =
        sourceHistory(transaction.store(), sourceNamed(transaction.store(), sourceName).name);
    const EntryId before = transaction.tally().entries;
    // An event that the mapping of its day knew nothing about is first raised as an item, so that its fate is
    // on record.
    for (const DeliveryId id : notedWithoutClaims(transaction.store(), sourceName)) {
        Store& store = transaction.store();
        const Delivery delivery = readDelivery(store, id);
        const Source& then =
            (std::ranges::upper_bound(versions, delivery.position, {}, &SourceVersion::position) - 1)->source;
        if (then.mapping == versions.back().source.mapping && then.options == versions.back().source.options)
            continue;
        const auto movesMoney = [&](const Source& source) {
            return senderOf(source.kind)
                       .read(source, readRequest(store, id), delivery.receivedAt)
                       .movement.subject != 0;
        };
        if (!movesMoney(then) && movesMoney(versions.back().source) &&
            concernsAbout(store, id, 0, transaction.head()).empty())
            appendConcern(transaction, {ConcernKind::Held, id, 0,
                                        "This event came before the source's settings could read it."});
        transaction.seal();
    }
    Rerun result;
    for (const Concern& concern :
         readConcerns(transaction.store(), openConcerns(transaction.store(), transaction.head()),
                      transaction.position())) {
        if (concern.kind != ConcernKind::Held ||
            readDelivery(transaction.store(), concern.delivery).source != sourceName)
            continue;
        try {
            retryConcern(transaction, concern.id, person);
        } catch (const Refusal&) {
            ++result.stillHeld;
        }
        transaction.seal();
    }
    result.entries = transaction.tally().entries - before;
    return result;
}

void dismissConcern(Transaction& transaction, ConcernId id, const Intent& intent) {
    checkIntent(intent);
    appendDecision(transaction, openConcern(transaction, id).id,
                   {Action::Dismissed, intent.person, intent.reason});
}

EntryId postForConcern(Transaction& transaction, ConcernId id, Entry entry, const Intent& intent) {
    const Concern concern = openConcern(transaction, id);
    if (concern.entry != 0)
        throw Refusal(
            fill(Text::tr("Item %1 is about entry %2, which is already in the ledger."), id, concern.entry));
    const Event event = rereadEvent(transaction.store(), concern.delivery);
    entry.source = event.source.name;
    entry.delivery = concern.delivery;
    if (concern.kind != ConcernKind::Unbooked)
        entry.movement = event.reading.movement;
    for (const Concern& waiting : voidsWaitingFor(transaction, event))
        if (!waiting.decision)
            throw Refusal(fill(Text::tr("The sender has voided this event: see item %1. Dismiss that first if "
                                        "you still want to post it."),
                               waiting.id));
    Intent dated = intent;
    if (!dated.effectiveAt)
        dated.effectiveAt = suggestionFor(transaction.store(), concern.delivery).effectiveAt;
    const EntryId posted = postByHand(transaction, std::move(entry), dated);
    appendDecision(transaction, id, {Action::Posted, intent.person, intent.reason});
    return posted;
}

void resendMessage(Transaction& transaction, EntryId entry, const QString& person) {
    Store& store = transaction.store();
    const std::vector<Message> found = readMessages(store, std::array{entry}, transaction.position());
    if (found.empty())
        throw Refusal(fill(Text::tr("Entry %1 has no message."), entry));
    const Message& message = found.front();
    if (!message.last || message.last->step == Step::Resent)
        return; // It is in the queue already.
    appendAttempt(transaction,
                  {.entry = entry,
                   .step = Step::Resent,
                   .number = message.attempts(),
                   .detail = person,
                   .dueAt = transaction.world().now()},
                  message.state());
    for (const Concern& concern : concernsAbout(store, 0, entry, transaction.head()))
        if (!concern.decision && concern.kind == ConcernKind::DeadMessage)
            appendDecision(transaction, concern.id, {Action::Retried, person});
    transaction.seal();
}

} // namespace hl
