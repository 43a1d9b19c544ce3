#include "ledger/handler.h"

#include "domain/digest.h"
#include "domain/json_text.h"
#include "senders/sender.h"
#include "store/concerns.h"

namespace hl {

namespace {

void answerFirstCopy(Transaction& transaction, const Arrival& arrival, Delivery& delivery) {
    const EntryId before = transaction.tally().entries;
    try {
        applyEvent(transaction, {arrival.source, delivery.id, arrival.reading});
    } catch (const Refusal& refusal) {
        delivery.outcome = Outcome::Held;
        delivery.cause = refusal.message();
        delivery.reply.body = Json::object({{"outcome", "held"}, {"reason", delivery.cause}}).text;
        appendConcern(transaction, {ConcernKind::Held, delivery.id, 0, delivery.cause});
        return;
    }
    for (EntryId entry = before + 1; entry <= transaction.tally().entries; ++entry)
        delivery.entries.push_back(entry);
    delivery.outcome = delivery.entries.empty() ? Outcome::Noted : Outcome::Posted;
    delivery.reply.body = delivery.entries.empty()
                              ? R"({"outcome":"noted"})"
                              : R"({"outcome":"posted","entries":)" + Json::array(delivery.entries).text + '}';
}

void answerLaterCopy(Transaction& transaction, const Arrival& arrival, const FirstCopy& first,
                     Delivery& delivery) {
    delivery.outcome = Outcome::Duplicate;
    delivery.reply = first.reply;
    const Source& source = arrival.source;
    if (first.request.body == arrival.request.body && !senderOf(source.kind).readsHeaders())
        return;
    const Reading was = senderOf(source.kind).read(source, first.request, first.receivedAt);
    const QString now = arrival.reading.meaning();
    if (was.meaning() == now)
        return;

    const bool isPlain = was.gist() != arrival.reading.gist();
    delivery.outcome = Outcome::Mismatch;
    delivery.cause = fill("One key was used for two things. First: %1. Now: %2.",
                          shortened(isPlain ? was.gist() : was.meaning(), 280),
                          shortened(isPlain ? arrival.reading.gist() : now, 280));
    delivery.reply = {
        arrival.reading.keyIsIdempotencyHeader ? 422 : 200,
        Json::object(
            {{"outcome", "mismatch"}, {"reason", delivery.cause}, {"first_delivery", delivery.repeats}})
            .text};
    // A sender that retries the same wrong copy needs one look, not one a retry.
    const std::array token{tokenFor(source.name, "mismatch", delivery.key + '\n' + now.toUtf8())};
    if (concernsWaitingFor(transaction, token).empty())
        appendConcern(transaction, {ConcernKind::Mismatch, delivery.id, 0, delivery.cause}, token);
}

} // namespace

Arrival Arrival::of(Source source, Request request, Instant receivedAt) {
    Reading reading = senderOf(source.kind).read(source, request, receivedAt);
    QByteArray head = request.maskedHead();
    return {std::move(source),  std::move(request), receivedAt, Origin::Live, true,
            std::move(reading), std::move(head)};
}

Delivery receive(Transaction& transaction, const Arrival& arrival) {
    const QString& source = arrival.source.name;
    if (!arrival.mayBook && holderOfKey(transaction.store(), source, arrival.reading.key) == 0)
        return reject(transaction, source, arrival.request, arrival.origin,
                      Rejection(409, "This replay has a key that the ledger has not seen, so it would book "
                                     "something new. Replay it with --book to allow that."));

    Delivery delivery{.id = ++transaction.tally().requests,
                      .position = transaction.position(),
                      .receivedAt = arrival.receivedAt,
                      .source = source,
                      .key = arrival.reading.key,
                      .type = arrival.reading.type,
                      .origin = arrival.origin};
    QByteArray body = arrival.request.body;
    if (const DeliveryId holder = takeKey(transaction, source, delivery.key, delivery.id);
        holder == delivery.id) {
        answerFirstCopy(transaction, arrival, delivery);
    } else {
        delivery.repeats = holder;
        const FirstCopy first = readFirstCopy(transaction, holder);
        answerLaterCopy(transaction, arrival, first, delivery);
        if (body == first.request.body)
            body.clear();
    }
    appendDelivery(transaction, delivery, arrival.head, body, arrival.packed);
    transaction.seal();
    return delivery;
}

Delivery reject(Transaction& transaction, const QString& source, const Request& request, Origin origin,
                const Rejection& rejection) {
    Delivery delivery{.id = ++transaction.tally().requests,
                      .receivedAt = transaction.now(),
                      .source = source,
                      .origin = origin,
                      .reply = {rejection.status, {}},
                      .cause = rejection.message()};
    appendRejection(transaction, delivery, request);
    transaction.seal();
    return delivery;
}

} // namespace hl
