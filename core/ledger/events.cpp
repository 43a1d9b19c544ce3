#include "ledger/events.h"

#include "domain/digest.h"
#include "ledger/bookkeeping.h"
#include "ledger/setup.h"
#include "senders/sender.h"
#include "store/claims.h"
#include "store/concerns.h"
#include "store/deliveries.h"
#include "store/entries.h"

namespace hl {

namespace {

Token voidToken(const Event& event, const QByteArray& targetKey) {
    return tokenFor(event.source.name, "void", targetKey);
}

bool undoClaims(Transaction& transaction, const Event& voiding, const Reading& target) {
    const std::optional<VoidOrder>& order = voiding.reading.voidOrder;
    if (!order || !target.heldBecause.isEmpty())
        return false;
    std::vector<Claim> undos;
    for (const Claim& claim : target.claims)
        undos.push_back({ClaimKind::Undone, claim.movement, claim.flow, claim.at, order->at, order->reason});
    bookClaims(transaction, voiding.source, voiding.delivery, undos);
    return true;
}

// A person who tired of waiting for this payment's own event has booked it already.
Claim honourHandPosting(Transaction& transaction, const Decision& decision, Claim payment) {
    Store& store = transaction.store();
    for (const Entry& entry :
         readEntries(store, entriesAt(store, decision.position), transaction.tally().entries))
        if (entry.amount() != payment.flow.amount)
            throw Refusal(
                fill("A person posted this payment by hand in entry %1, as %2, and this event says %3.",
                     entry.id, entry.amount().withCode(), payment.flow.amount.withCode()));
    payment.kind = ClaimKind::Released;
    payment.at = endOfTime;
    payment.aliases.clear();
    return payment;
}

void wake(Transaction& transaction, const Concern& concern, const Event& arrived) {
    try {
        if (concern.kind == ConcernKind::WaitingVoid)
            undoClaims(transaction, rereadEvent(transaction.store(), concern.delivery), arrived.reading);
        appendDecision(transaction, concern.id, {.note = fill("Delivery %1 came.", arrived.delivery)});
    } catch (const Refusal&) {
        return; // The void would overrule a person, so it goes on waiting for one.
    }
}

} // namespace

Event rereadEvent(Store& store, DeliveryId delivery) {
    const Delivery stored = readDelivery(store, delivery);
    const Source source = sourceNamed(store, stored.source);
    return {source, delivery,
            senderOf(source.kind).read(source, readRequest(store, delivery), stored.receivedAt)};
}

std::vector<Concern> voidsWaitingFor(Transaction& transaction, const Event& event) {
    return concernsWaitingFor(transaction, std::array{voidToken(event, event.reading.key)});
}

bool applyVoidOrder(Transaction& transaction, const Event& event) {
    const QByteArray targetKey = event.reading.voidOrder.value_or(VoidOrder()).targetKey;
    if (targetKey == event.reading.key)
        throw Refusal("A void cannot name itself as the event to void.");
    const DeliveryId target = holderOfKey(transaction.store(), event.source.name, targetKey);
    if (target == 0)
        return false;
    const Reading reading = rereadEvent(transaction.store(), target).reading;
    if (reading.voidOrder)
        throw Refusal("A void cannot be voided. Send the original event again under a new key.");
    for (const Concern& held : concernsAbout(transaction.store(), target, 0, transaction.head()))
        if (held.decision && held.decision->action == Action::Posted)
            throw Refusal(fill(
                "This voids an event that a person posted by hand in entry %1. Void that entry if you agree.",
                recordAt(transaction.store(), held.decision->position).tally.entries));
    return undoClaims(transaction, event, reading);
}

void applyEvent(Transaction& transaction, const Event& event) {
    const Reading& reading = event.reading;
    if (!reading.heldBecause.isEmpty())
        throw Refusal(reading.heldBecause);

    std::vector<Claim> claims = reading.claims;
    std::vector<Concern> waiting;
    if (transaction.tally().concerns > 0) {
        std::vector<Token> tokens{voidToken(event, reading.key)};
        for (const Claim& claim : claims)
            tokens.insert(tokens.end(), claim.aliases.begin(), claim.aliases.end());
        waiting = concernsWaitingFor(transaction, tokens);
    }
    for (const Concern& concern : waiting)
        if (concern.kind == ConcernKind::Unbooked && concern.decision &&
            concern.decision->action == Action::Posted)
            claims.push_back(honourHandPosting(transaction, *concern.decision, reading.claims.front()));
    bookClaims(transaction, event.source, event.delivery, std::move(claims));

    if (reading.voidOrder && !applyVoidOrder(transaction, event))
        appendConcern(
            transaction,
            {ConcernKind::WaitingVoid, event.delivery, 0,
             fill("Voids event %1, which has not come or is held.", shortened(reading.voidOrder->targetKey))},
            std::array{voidToken(event, reading.voidOrder->targetKey)});
    if (const auto& expected = reading.expectation; expected &&
                                                    !isAliasClaimed(transaction, expected->aliases) &&
                                                    concernsWaitingFor(transaction, expected->aliases).empty())
        appendConcern(transaction, {ConcernKind::Unbooked, event.delivery, 0, expected->description},
                      expected->aliases);
    for (const Concern& concern : waiting)
        if (!concern.decision)
            wake(transaction, concern, event);
}

} // namespace hl
