#include "intake/service.h"

#include "senders/standard_webhooks.h"

#include <QScopeGuard>
#include <QSemaphore>

namespace hl {

namespace {

// Asks `part` to finish, gives it a while, and destroys it on its own thread.
template <class Part>
void windDown(Worker& worker, std::unique_ptr<Part>& part, void (Part::*finish)(std::function<void()>)) {
    constexpr int patienceMs = 12'000;
    if (!part)
        return;
    QSemaphore finished;
    worker.post([&] { (*part.*finish)([&] { finished.release(); }); });
    finished.tryAcquire(1, patienceMs);
    worker.call([&] { part.reset(); });
}

} // namespace

Service::Service(const QString& path, SecretLookup secrets, World world)
    : m_path(path), m_secrets(std::move(secrets)), m_clock(std::move(world.now)),
      m_world{[this] { return m_clock.now(); }, std::move(world.random), std::move(world.reach)},
      m_writer(path, m_world) {
    m_network.call([&] { m_forwarder = std::make_unique<Forwarder>(); });
}

Service::~Service() {
    stopListening();
    stopPublishing();
    m_network.call([&] { m_forwarder.reset(); });
}

http::Address Service::listen(const http::Address& address) {
    stopListening();
    m_network.call([&] {
        m_receiver = std::make_unique<Receiver>(m_path, m_writer, m_world, m_secrets, address, *m_forwarder);
    });
    return m_receiver->address();
}

void Service::stopListening() {
    windDown(m_network, m_receiver, &Receiver::drain);
}

QString Service::trouble() {
    if (const QString cause = m_writer.trouble(); !cause.isEmpty())
        return fill(Text::tr("The ledger cannot be written, so senders are told to retry. Nothing that was "
                             "acknowledged is lost. %1"),
                    cause);
    if (const std::optional<Instant> wall = m_clock.ignoredTime())
        return fill(Text::tr("This machine's clock has jumped to %1. Records go on being stamped from the time "
                             "before. If the new date is right, start Hookledger again."),
                    Zone().formatDay(*wall));
    return describeClockBehind(m_writer.lastRecordedAt(), m_clock.now());
}

void Service::forward(const ForwardingPlan& plan) {
    m_network.call([&] { m_forwarder->follow(plan); });
}

void Service::reloadSecrets() {
    if (m_receiver)
        m_network.call([&] { m_receiver->reloadSources(); });
}

std::vector<http::Response> Service::sendToSelf(Volley volley, bool signAfresh, const Progress& progress) {
    // Both ends are ours, so a made-up secret can stand in when the source's own is not on this machine.
    const SecretLookup secrets = [this, standIn = standard_webhooks::newSecret()](const Source& source) {
        return source.isSigned ? m_secrets(source) << standIn : QByteArrayList();
    };
    std::unique_ptr<Receiver> receiver;
    m_network.call([&] {
        receiver = std::make_unique<Receiver>(m_path, m_writer, m_world, secrets, http::Address{.port = 0},
                                              *m_forwarder);
    });
    const auto close = qScopeGuard([&] { windDown(m_network, receiver, &Receiver::drain); });
    volley.url = receiver->address().url();
    volley.isToOwnLedger = true;
    volley.secrets = signAfresh ? secrets : nullptr;
    return fire(volley, progress);
}

void Service::publish(const Destination& destination) {
    stopPublishing();
    m_outbox.call([&] { m_relay = std::make_unique<Relay>(m_path, m_writer, m_world, destination); });
}

void Service::stopPublishing() {
    windDown(m_outbox, m_relay, &Relay::stop);
}

} // namespace hl
