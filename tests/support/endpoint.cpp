#include "support/endpoint.h"

#include "domain/digest.h"
#include "domain/outcome.h"
#include "domain/world.h"

#include <QJsonDocument>
#include <QTimer>

namespace hl::test {

using namespace std::chrono_literals;

Endpoint::Endpoint(Mistake mistake, const QString& kind, QByteArray secret)
    : m_mistake(mistake), m_secret(std::move(secret)),
      m_server([this](const http::Server::Call& call) { handle(call.ticket, call.request); }),
      m_address(m_server.listen({.port = 0})) {
    m_source = {"own", kind, !m_secret.isEmpty(), {}, {{"public-url", url()}}};
}

bool Endpoint::isAuthentic(const Request& request) const {
    try {
        if (!m_secret.isEmpty() && m_mistake != Mistake::IgnoresSignature)
            senderOf(m_source.kind).verify(m_source, request, {m_secret}, systemNow());
        return true;
    } catch (const Rejection& rejection) {
        return m_mistake == Mistake::IgnoresTime && !rejection.message().contains("not match");
    }
}

void Endpoint::handle(http::Server::Ticket ticket, const Request& request) {
    if (request.method == "GET") {
        qint64 sum = 0;
        for (const auto& [payment, cents] : m_cents)
            sum += request.target == "/balance" || request.target == "/balance/" + payment ? cents : 0;
        answer(ticket, 200, Money{sum, Currency::of("USD")}.plain().toLatin1());
        return;
    }
    ++requests;
    if (m_mistake == Mistake::Redirects || !isAuthentic(request)) {
        m_server.respond(ticket, {.status = m_mistake == Mistake::Redirects ? 307 : 401,
                                  .headers = {{"Location", "/elsewhere"}}});
        return;
    }
    try {
        const Reading reading = senderOf(m_source.kind).read(m_source, request, systemNow());
        const qint64 cents = reading.claims.at(0).flow.amount.minor;
        const bool isRefund = reading.movement.type == "refund";
        const QByteArray paid = QJsonDocument::fromJson(request.body)["data"]["payment_id"].toString().toUtf8();
        QByteArray key = m_mistake == Mistake::HashOfBody ? sha256({request.body}) : reading.key;
        key += m_mistake == Mistake::AmountInKey ? QByteArray::number(cents) : "";
        if (isRefund && m_mistake == Mistake::DropsEarlyRefund && !m_cents.contains(paid))
            answer(ticket, 200);
        else
            take(ticket, key, paid.isEmpty() ? reading.movement.id : paid, isRefund ? -cents : cents);
    } catch (const Rejection& rejection) {
        answer(ticket, m_mistake == Mistake::AcceptsNoKey ? 200 : rejection.status);
    }
}

void Endpoint::take(http::Server::Ticket ticket, const QByteArray& key, const QByteArray& payment,
                    qint64 cents) {
    if (m_keys.contains(key) && m_mistake != Mistake::NoKey) {
        answer(ticket, m_mistake == Mistake::ErrorOnRepeat ? 409 : 200);
        return;
    }
    if (m_mistake != Mistake::FindCreditSave)
        m_keys.insert(key);
    if (backgroundDelay > 0ms)
        answer(ticket, 202);
    // As an awaited query does, this lets other requests in.
    const auto work = std::max(backgroundDelay, m_mistake == Mistake::StopsOnHangUp ? 80ms : 5ms);
    QTimer::singleShot(work, Qt::PreciseTimer, this, [=, this] {
        if (m_mistake == Mistake::StopsOnHangUp && !m_server.isConnected(ticket))
            return;
        m_cents[payment] += cents;
        m_keys.insert(key);
        if (backgroundDelay == 0ms)
            answer(ticket, 200);
    });
}

} // namespace hl::test
