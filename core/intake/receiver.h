#pragma once

#include "http/server.h"
#include "intake/forwarder.h"
#include "intake/gate.h"
#include "ledger/worker.h"
#include "ledger/writer.h"

#include <QLockFile>

namespace hl {

// What a sender is told about its delivery.
http::Response responseFor(const Delivery& delivery);

// Whether a program on this machine is receiving for this ledger at `url`.
bool isOwnListener(const QString& ledgerPath, const QUrl& url);

// Takes webhooks over HTTP on the thread that made it, and answers each after its commit.
class Receiver : public QObject {
public:
    Receiver(const QString& path, Writer& writer, World world, SecretLookup secrets,
             const http::Address& address, Forwarder& forwarder);
    Q_DISABLE_COPY_MOVE(Receiver)
    ~Receiver() override;

    [[nodiscard]] const http::Address& address() const { return m_address; }
    void drain(std::function<void()> done) { m_server.drain(std::move(done)); }
    void reloadSources();

private:
    void handle(http::Server::Call call);
    Arrival admit(const http::Server::Call& call);
    bool reloadIfChanged();

    Store m_store;
    Writer* m_writer;
    World m_world;
    SecretLookup m_secrets;
    Forwarder* m_forwarder;
    Gate m_gate{{}, {}};
    qint64 m_revision = 0;
    std::chrono::steady_clock::time_point m_nextReload;
    http::Server m_server;
    http::Address m_address;
    std::unique_ptr<QLockFile> m_notice;
    Inbox m_answers{this};
};

} // namespace hl
