#include "outbox/publishing.h"

#include "domain/json_text.h"
#include "senders/standard_webhooks.h"
#include "store/concerns.h"
#include "store/entries.h"

namespace hl {

namespace {

QString describeReply(const http::Response& response) {
    if (response.status >= 300 && response.status < 400)
        return "A redirect, which is not followed";
    return response.status == 0 ? response.error : shortened(asText(response.body.left(800)).simplified(), 200);
}

} // namespace

QByteArray messageBody(const Entry& entry) {
    std::vector<Json::Field> fields = entryFields(entry);
    fields.insert(fields.begin(), {"type", entry.voids != 0 ? "entry.voided" : "entry.posted"});
    return Json::object(fields).text;
}

std::vector<Outgoing> leaseDue(Transaction& transaction, const RetryPolicy& policy, const QString& destination,
                               qint64 most) {
    Store& store = transaction.store();
    const Instant now = transaction.world().now();
    const std::vector<EntryId> due = dueMessages(store, now, most);
    const std::vector<Message> messages = readMessages(store, due, transaction.position());
    const std::vector<Entry> entries = readEntries(store, due, transaction.tally().entries);
    if (messages.size() != entries.size())
        throw Failure(Text::tr("The ledger is damaged: a message has no entry. Run verify."));
    std::vector<Outgoing> leased;
    for (size_t i = 0; i < messages.size(); ++i) {
        const Message& message = messages[i];
        const Attempt attempt{.entry = message.entry,
                              .number = message.attempts() + 1,
                              .failures = message.last ? message.last->failures : 0,
                              .destination = destination,
                              .dueAt = now + policy.lease()};
        appendAttempt(transaction, attempt, message.state());
        leased.push_back({message.id, attempt, messageBody(entries[i])});
    }
    transaction.seal();
    return leased;
}

void recordResults(Transaction& transaction, const RetryPolicy& policy,
                   std::span<const AttemptResult> results) {
    std::vector<EntryId> entries;
    for (const AttemptResult& result : results)
        entries.push_back(result.outgoing.attempt.entry);
    const std::vector<Message> messages = readMessages(transaction.store(), entries, transaction.position());
    for (size_t i = 0; i < messages.size(); ++i) {
        const auto& [outgoing, response] = results[i];
        const Message& message = messages[i];
        // If the lease ran out and another relay took over, the outcome is that relay's to record.
        if (!message.last || message.last->step != Step::Started ||
            message.attempts() != outgoing.attempt.number)
            continue;
        Attempt attempt = outgoing.attempt;
        attempt.step = Step::Sent;
        attempt.status = response.status;
        attempt.detail = describeReply(response);
        attempt.dueAt.reset();
        if (!response.isSuccess()) {
            attempt.dueAt = policy.nextTry(++attempt.failures, response.headers.value("Retry-After"),
                                           transaction.world().now(), transaction.world().random());
            attempt.step = attempt.dueAt ? Step::Failed : Step::Dead;
        }
        appendAttempt(transaction, attempt, message.state());
        if (attempt.step == Step::Dead)
            appendConcern(transaction,
                          {ConcernKind::DeadMessage, 0, attempt.entry,
                           fill("The message for entry %1 failed %2 times, and is no longer tried.",
                                attempt.entry, attempt.failures)});
    }
    transaction.seal();
}

http::Response deliverToMailbox(Transaction& transaction, const Outgoing& outgoing) {
    const bool isFirst = putInMailbox(transaction, outgoing.id, outgoing.attempt.entry);
    return {.status = 200, .body = isFirst ? "Received" : "Received before; nothing done"};
}

Request signedRequest(const Outgoing& outgoing, const QByteArray& secret, Instant now) {
    Request request{.headers = {{"Content-Type", "application/json"}, {"User-Agent", "Hookledger"}},
                    .body = outgoing.body};
    standard_webhooks::sign(request, outgoing.id.toLatin1(), secret, now);
    return request;
}

} // namespace hl
