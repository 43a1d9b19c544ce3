#pragma once

#include "http/server.h"
#include "senders/sender.h"

#include <set>

namespace hl::test {

// A developer's own webhook handler on a real socket, with at most one mistake. It credits each payment to a
// balance, which GET /balance gives in all, and /balance/ID for one payment.
class Endpoint : public QObject {
public:
    enum class Mistake : quint8 {
        None,
        NoKey,
        FindCreditSave,
        HashOfBody,
        StopsOnHangUp,
        ErrorOnRepeat,
        AmountInKey,
        AcceptsNoKey,
        IgnoresSignature,
        IgnoresTime,
        DropsEarlyRefund,
        Redirects
    };

    explicit Endpoint(Mistake mistake, const QString& kind = "generic", QByteArray secret = {});
    [[nodiscard]] QString url(const QString& path = "/webhook") const { return m_address.url() + path; }

    std::chrono::milliseconds backgroundDelay{}; // If set, it answers first and credits later.
    int requests = 0;

private:
    void handle(http::Server::Ticket ticket, const Request& request);
    [[nodiscard]] bool isAuthentic(const Request& request) const;
    void take(http::Server::Ticket ticket, const QByteArray& key, const QByteArray& payment, qint64 cents);
    void answer(http::Server::Ticket ticket, int status, const QByteArray& body = "ok") {
        m_server.respond(ticket, {.status = status, .body = body});
    }

    Mistake m_mistake;
    Source m_source;
    QByteArray m_secret;
    std::set<QByteArray> m_keys;
    std::map<QByteArray, qint64> m_cents;
    http::Server m_server;
    http::Address m_address;
};

} // namespace hl::test
