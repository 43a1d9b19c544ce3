#pragma once

#include "domain/guarded_clock.h"
#include "intake/receiver.h"
#include "intake/replay.h"
#include "ledger/worker.h"
#include "outbox/relay.h"

namespace hl {

// A running ledger: the writer, and on threads of their own the receiver and the relay, each started on
// request. Its calls block; all but sendToSelf(), trouble() and writer() are for one thread. Destroying it
// finishes what is in flight.
class Service {
public:
    Service(const QString& path, SecretLookup secrets, World world = {});
    Q_DISABLE_COPY_MOVE(Service)
    ~Service();

    http::Address listen(const http::Address& address); // Throws Failure.
    void stopListening();
    void reloadSecrets();
    void forward(const ForwardingPlan& plan);

    // Sends to this ledger over real HTTP, through a loopback port that is open only meanwhile.
    std::vector<http::Response> sendToSelf(Volley volley, bool signAfresh, const Progress& progress);

    void publish(const Destination& destination);
    void stopPublishing();

    // What a person should be told about the disk or the clock. Empty when all is well.
    QString trouble();
    Writer& writer() { return m_writer; }

private:
    QString m_path;
    SecretLookup m_secrets;
    GuardedClock m_clock;
    World m_world;
    Writer m_writer;
    std::unique_ptr<Forwarder> m_forwarder;
    std::unique_ptr<Receiver> m_receiver;
    std::unique_ptr<Relay> m_relay;
    Worker m_network{"network"};
    Worker m_outbox{"relay"};
};

} // namespace hl
