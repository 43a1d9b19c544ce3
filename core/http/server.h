#pragma once

#include "domain/outcome.h"
#include "http/response.h"

#include <QTcpServer>
#include <QTimer>

#include <unordered_map>

namespace hl::http {

struct Address {
    QHostAddress host = QHostAddress::LocalHost;
    quint16 port = 8787;

    static Address parse(const QString& hostAndPort); // Throws BadInput.
    [[nodiscard]] QString text() const;
    [[nodiscard]] QString url() const { return "http://" + text(); }
};

bool isLoopback(const QHostAddress& address);
bool isLoopback(const QString& hostName);

struct ServerLimits {
    std::chrono::milliseconds head{10'000};
    std::chrono::milliseconds request{30'000};
    std::chrono::milliseconds idle{75'000};
    size_t connections = 900;                         // Below the usual limit of 1,024 open files.
    qsizetype unfinishedBytes = qsizetype(128) << 20; // Of all the requests that are still arriving.
};

// An HTTP/1.1 server on the thread that made it. Each connection has one request in hand at a time.
class Server : public QObject {
public:
    using Ticket = quint64;
    struct Call {
        Ticket ticket = 0;
        Request request;
        bool fromLoopback = false;
        std::optional<Rejection> fault; // The request could not be read; `request` holds what came.
    };
    // Must lead to one respond(), now or later.
    using Handler = std::function<void(Call)>;

    explicit Server(Handler handler, ServerLimits limits = {});
    Q_DISABLE_COPY_MOVE(Server)
    ~Server() override;

    Address listen(const Address& address);                // Throws Failure. Returns the port that was bound.
    void respond(Ticket ticket, const Response& response); // Does nothing if the sender has hung up.

    [[nodiscard]] bool isConnected(Ticket ticket) const { return m_connections.contains(ticket); }
    // Stops accepting, and calls `done` once every request in flight has its reply.
    void drain(std::function<void()> done);

private:
    struct Connection;
    void accept();
    void read(Ticket ticket);
    void hand(Ticket ticket, Connection& connection, std::optional<Rejection> fault);
    void weigh(Connection& connection, qsizetype bytes);
    void shed();
    void drop(Ticket ticket);
    void sweep();

    Handler m_handler;
    ServerLimits m_limits;
    QTcpServer m_listener;
    QTimer m_sweeper;
    std::unordered_map<Ticket, std::unique_ptr<Connection>> m_connections;
    Ticket m_lastTicket = 0;
    qsizetype m_unfinishedBytes = 0;
    std::function<void()> m_drained;
};

} // namespace hl::http
