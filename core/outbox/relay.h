#pragma once

#include "http/client.h"
#include "ledger/worker.h"
#include "ledger/writer.h"
#include "outbox/publishing.h"

#include <QTimer>

namespace hl {

// Where messages go. An address never comes from the ledger, so a file from a stranger cannot make requests.
struct Destination {
    QUrl url; // Empty: the mailbox if the ledger has chosen it, and otherwise messages wait.
    QByteArray secret;
    RetryPolicy policy;
};

// Publishes due messages from the thread that made it, until it is stopped or destroyed.
class Relay : public QObject {
public:
    Relay(const QString& path, Writer& writer, World world, Destination destination);
    Q_DISABLE_COPY_MOVE(Relay)
    ~Relay() override;

    // Starts no more attempts, and calls `done` when those in flight are recorded.
    void stop(std::function<void()> done);

private:
    void pump();
    [[nodiscard]] bool hasWork();
    void send(const std::vector<Outgoing>& leased);
    void finished(AttemptResult result);

    Store m_store;
    Writer* m_writer;
    World m_world;
    Destination m_destination;
    http::Client m_client;
    QTimer m_poll;
    Inbox m_fromWriter{this};
    std::vector<AttemptResult> m_results;
    qint64 m_inFlight = 0;
    qint64 m_failuresInARow = 0;
    std::chrono::steady_clock::time_point m_restUntil;
    bool m_isWriting = false;
    bool m_isStopping = false;
    std::function<void()> m_stopped;
};

} // namespace hl
