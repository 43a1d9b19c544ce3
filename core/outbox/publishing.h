#pragma once

#include "http/response.h"
#include "outbox/retry_policy.h"
#include "store/messages.h"

// The relay's steps, each inside a transaction of the caller's. Publishing is at least once, under a stable
// id; the effect is once because the receiver de-duplicates.
namespace hl {

inline constexpr const char* mailboxName = "mailbox";

// A message that this relay has the lease on.
struct Outgoing {
    QString id;
    Attempt attempt;
    QByteArray body;
};

std::vector<Outgoing> leaseDue(Transaction& transaction, const RetryPolicy& policy, const QString& destination,
                               qint64 most);

struct AttemptResult {
    Outgoing outgoing;
    http::Response response;
};
void recordResults(Transaction& transaction, const RetryPolicy& policy, std::span<const AttemptResult> results);

// The built-in subscriber. A message it already has is a success that does nothing.
http::Response deliverToMailbox(Transaction& transaction, const Outgoing& outgoing);

QByteArray messageBody(const Entry& entry);
Request signedRequest(const Outgoing& outgoing, const QByteArray& secret, Instant now);

} // namespace hl
