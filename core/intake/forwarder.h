#pragma once

#include "domain/entry.h"
#include "http/client.h"

namespace hl {

// Where a source's deliveries are passed on to. Like any address, it never comes from the ledger.
struct Forwarding {
    QUrl url;
    int copies = 1; // Released together.
    std::chrono::milliseconds delay{};

    static constexpr int mostCopies = 16;
    static constexpr std::chrono::milliseconds longestDelay{600'000};
};

struct ForwardingPlan {
    QMap<QString, Forwarding> bySource;
    // Called on the network thread, with a line such as "Delivery 7 → http://127.0.0.1:3000: 200 ok".
    std::function<void(const QString& source, bool isSuccess, const QString& line)> replied;
};

// Passes deliveries on to a developer's own server, byte for byte, from the thread that made it.
// It does not retry, and nothing in the ledger depends on the reply.
class Forwarder : public QObject {
public:
    Forwarder() = default;
    Q_DISABLE_COPY_MOVE(Forwarder)
    ~Forwarder() override;

    void follow(ForwardingPlan plan) { m_plan = std::move(plan); }
    // False for a request that was itself forwarded, so that no loop can form.
    [[nodiscard]] bool wants(const QString& source, const Request& request) const;
    void forward(const QString& source, DeliveryId delivery, Request request);

private:
    ForwardingPlan m_plan;
    http::Client m_client{std::chrono::seconds(30)};
    qint64 m_waitingCopies = 0;
    qsizetype m_waitingBytes = 0;
};

} // namespace hl
