#include "intake/service.h"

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
    : m_path(path), m_secrets(std::move(secrets)), m_world(std::move(world)), m_writer(path, m_world) {}

Service::~Service() {
    stopListening();
    stopPublishing();
}

http::Address Service::listen(const http::Address& address) {
    stopListening();
    m_network.call([&] { m_receiver = std::make_unique<Receiver>(m_path, m_writer, m_world, m_secrets, address); });
    return m_receiver->address();
}

void Service::stopListening() { windDown(m_network, m_receiver, &Receiver::drain); }

void Service::reloadSecrets() {
    if (m_receiver)
        m_network.call([&] { m_receiver->reloadSources(); });
}

void Service::publish(const Destination& destination) {
    stopPublishing();
    m_outbox.call([&] { m_relay = std::make_unique<Relay>(m_path, m_writer, m_world, destination); });
}

void Service::stopPublishing() { windDown(m_outbox, m_relay, &Relay::stop); }

} // namespace hl
