#pragma once

#include "probe/plan.h"
#include "senders/sender.h"

namespace hl::probe {

// One made-up payment.
struct Payment {
    QByteArray key;
    QByteArray id; // What the effects are asked about.
    Instant at;
};

// The requests that the checks send. Each is empty where it makes no sense for this kind or body.
class Events {
public:
    explicit Events(const Plan& plan); // Throws BadInput.

    [[nodiscard]] Payment fresh() const;
    [[nodiscard]] Request first(const Payment& payment) const;
    [[nodiscard]] std::optional<Request> sentLater(const Payment& payment) const;
    [[nodiscard]] std::optional<Request> withOtherAmount(const Payment& payment) const;
    [[nodiscard]] std::optional<Request> withoutKey(const Payment& payment) const;
    [[nodiscard]] std::optional<Request> forged(const Payment& payment) const;
    [[nodiscard]] std::optional<Request> stale(const Payment& payment) const;
    [[nodiscard]] std::optional<Request> refund(const Payment& payment) const;

private:
    [[nodiscard]] bool hasOwnBody() const { return !m_plan->body.isEmpty(); }
    [[nodiscard]] Draft draftOf(const Payment& payment) const;
    [[nodiscard]] Request unsignedFrom(const Draft& draft) const;
    [[nodiscard]] Request signedAt(Request request, Instant at, const QByteArray& secret) const;
    [[nodiscard]] Request signedNow(Request request) const;

    const Plan* m_plan;
    Source m_source;
    const Sender* m_sender;
    bool m_hasNumberKey = false;
};

} // namespace hl::probe
