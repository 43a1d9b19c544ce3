#include "http/server.h"

#include "http/parser.h"

#include <QNetworkProxy>
#include <QTcpSocket>
#include <QUrl>

namespace hl::http {

using namespace std::chrono_literals;
using SteadyClock = std::chrono::steady_clock;

namespace {
constexpr qint64 socketBufferSize = 256 << 10;
constexpr auto lingerTime = 2s;
} // namespace

Address Address::parse(const QString& hostAndPort) {
    const qsizetype colon = hostAndPort.lastIndexOf(u':');
    const QString host = hostAndPort.left(std::max<qsizetype>(colon, 0)).remove(u'[').remove(u']');
    bool isPort = false;
    Address address{.port = hostAndPort.mid(colon + 1).toUShort(&isPort)};
    if (!isPort || (!host.isEmpty() && host != "localhost" && !address.host.setAddress(host)))
        throw BadInput(
            fill(Text::tr("\"%1\" is not an address and port, such as 127.0.0.1:8787."), hostAndPort));
    return address;
}

QString Address::text() const {
    return fill(host.protocol() == QAbstractSocket::IPv6Protocol ? "[%1]:%2" : "%1:%2", host.toString(), port);
}

bool isLoopback(const QHostAddress& address) {
    bool isVersion4 = false;
    const QHostAddress unmapped(address.toIPv4Address(&isVersion4));
    return (isVersion4 ? unmapped : address).isLoopback();
}

bool isLoopback(const QString& hostName) {
    return hostName.compare("localhost", Qt::CaseInsensitive) == 0 || isLoopback(QHostAddress(hostName));
}

struct Server::Connection {
    enum class State : quint8 { Idle, Reading, Answering, Closing };
    QTcpSocket* socket = nullptr;
    bool fromLoopback = false;
    State state = State::Idle;
    SteadyClock::time_point since = SteadyClock::now();
    std::unique_ptr<Parser> parser;
    QByteArray buffer;
    qsizetype unfinishedBytes = 0;
    bool toldToContinue = false;
    bool keepAlive = true;
    bool faulty = false;

    void enter(State next) {
        state = next;
        since = SteadyClock::now();
    }
};

Server::Server(Handler handler, ServerLimits limits) : m_handler(std::move(handler)), m_limits(limits) {
    m_listener.setProxy(QNetworkProxy::NoProxy);
    m_listener.setListenBacklogSize(1024);
    m_listener.setMaxPendingConnections(64);
    connect(&m_listener, &QTcpServer::newConnection, this, &Server::accept);
    // Qt pauses after running out of file descriptors, and does not resume by itself.
    connect(&m_listener, &QTcpServer::acceptError, this,
            [this] { QTimer::singleShot(100ms, &m_listener, &QTcpServer::resumeAccepting); });
    connect(&m_sweeper, &QTimer::timeout, this, &Server::sweep);
}

Server::~Server() {
    for (const auto& [ticket, connection] : m_connections)
        connection->socket->disconnect(this);
}

Address Server::listen(const Address& address) {
    if (!m_listener.listen(address.host, address.port))
        throw Failure(fill(Text::tr("Cannot listen on %1: %2."), address.text(), m_listener.errorString()));
    m_sweeper.start(std::min<std::chrono::milliseconds>(500ms, m_limits.head / 2));
    return {address.host, m_listener.serverPort()};
}

void Server::accept() {
    while (QTcpSocket* socket = m_listener.nextPendingConnection()) {
        if (m_connections.size() >= m_limits.connections) {
            // The longest silent goes, so that stalled senders cannot lock out honest ones.
            drop(std::ranges::min_element(m_connections, {}, [](const auto& each) {
                     return std::pair(each.second->state == Connection::State::Answering, each.second->since);
                 })->first);
        }
        const Ticket ticket = ++m_lastTicket;
        socket->setReadBufferSize(socketBufferSize);
        socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        m_connections[ticket] = std::make_unique<Connection>(
            Connection{.socket = socket, .fromLoopback = isLoopback(socket->peerAddress())});
        connect(socket, &QTcpSocket::readyRead, this, [this, ticket] { read(ticket); });
        connect(
            socket, &QTcpSocket::disconnected, this, [this, ticket] { drop(ticket); }, Qt::QueuedConnection);
    }
}

void Server::read(Ticket ticket) {
    const auto found = m_connections.find(ticket);
    if (found == m_connections.end() || found->second->state == Connection::State::Answering)
        return;
    Connection& connection = *found->second;
    if (connection.socket->isOpen())
        connection.buffer += connection.socket->read(connection.socket->bytesAvailable());
    if (connection.state == Connection::State::Closing)
        connection.buffer.clear();
    if (connection.buffer.isEmpty())
        return;
    if (connection.state == Connection::State::Idle) {
        connection.parser = Parser::create(Parser::Kind::Request);
        connection.toldToContinue = false;
        connection.enter(Connection::State::Reading);
    }
    try {
        if (!connection.parser->consume(connection.buffer)) {
            const QByteArray expect = connection.parser->message.request.headers.value("Expect");
            if (connection.parser->hasHead() && expect.toLower() == "100-continue" &&
                !std::exchange(connection.toldToContinue, true))
                connection.socket->write("HTTP/1.1 100 Continue\r\n\r\n");
            weigh(connection, connection.parser->message.request.body.size());
            shed();
            return;
        }
    } catch (const Rejection& fault) {
        hand(ticket, connection, fault);
        return;
    }
    hand(ticket, connection, std::nullopt);
}

void Server::weigh(Connection& connection, qsizetype bytes) {
    m_unfinishedBytes += bytes - std::exchange(connection.unfinishedBytes, bytes);
}

// The large request that has been arriving longest goes, so that stalled senders cannot use up memory.
void Server::shed() {
    constexpr qsizetype large = 64 << 10;
    while (m_unfinishedBytes > m_limits.unfinishedBytes) {
        const auto& [ticket, connection] = *std::ranges::min_element(m_connections, {}, [](const auto& each) {
            return std::tuple(each.second->unfinishedBytes == 0, each.second->unfinishedBytes < large,
                              each.second->since);
        });
        hand(ticket, *connection,
             Rejection(503, "Too many large requests are arriving at once; please retry."));
    }
}

void Server::hand(Ticket ticket, Connection& connection, std::optional<Rejection> fault) {
    Request& request = connection.parser->message.request;
    weigh(connection, 0);
    connection.faulty = fault.has_value();
    connection.keepAlive = !fault && connection.parser->keepsAlive() && request.method != "HEAD";
    connection.enter(Connection::State::Answering);
    m_handler({ticket, std::move(request), connection.fromLoopback, std::move(fault)});
}

void Server::respond(Ticket ticket, const Response& response) {
    const auto found = m_connections.find(ticket);
    if (found == m_connections.end() || found->second->socket->state() != QAbstractSocket::ConnectedState)
        return;
    Connection& connection = *found->second;
    QTcpSocket* socket = connection.socket;
    const bool staysOpen = connection.keepAlive && !m_drained && socket->bytesToWrite() < socketBufferSize;

    QByteArray bytes = "HTTP/1.1 " + QByteArray::number(response.status) + ' ' + reasonPhrase(response.status);
    bytes.reserve(192 + response.body.size());
    for (const auto& [name, value] : response.headers)
        bytes.append("\r\n").append(name).append(": ").append(value);
    bytes.append(staysOpen ? "\r\nConnection: keep-alive" : "\r\nConnection: close");
    bytes.append("\r\nContent-Length: ").append(QByteArray::number(response.body.size())).append("\r\n\r\n");
    socket->write(bytes.append(response.body));
    socket->flush();

    connection.enter(staysOpen ? Connection::State::Idle : Connection::State::Closing);
    // After a fault the sender may still be writing, and closing on unread bytes would destroy the reply.
    if (!staysOpen && !connection.faulty)
        socket->disconnectFromHost();
    else if (!connection.buffer.isEmpty() || socket->bytesAvailable() > 0)
        QMetaObject::invokeMethod(this, [this, ticket] { read(ticket); }, Qt::QueuedConnection);
}

void Server::drop(Ticket ticket) {
    if (const auto node = m_connections.extract(ticket)) {
        weigh(*node.mapped(), 0);
        node.mapped()->socket->disconnect(this);
        node.mapped()->socket->abort();
        node.mapped()->socket->deleteLater();
    }
}

void Server::sweep() {
    std::vector<Ticket> overdue;
    for (const auto& [ticket, connection] : m_connections) {
        std::chrono::milliseconds allowed = lingerTime;
        if (connection->state == Connection::State::Idle)
            allowed = m_drained ? 0ms : m_limits.idle;
        else if (connection->state == Connection::State::Reading && !m_drained)
            allowed = connection->parser->hasHead() ? m_limits.request : m_limits.head;
        if (connection->state != Connection::State::Answering &&
            SteadyClock::now() - connection->since >= allowed)
            overdue.push_back(ticket);
    }
    for (const Ticket ticket : overdue) {
        Connection& connection = *m_connections.at(ticket);
        if (connection.state == Connection::State::Reading && !m_drained)
            hand(ticket, connection, Rejection(408, "The request took too long to arrive."));
        else
            drop(ticket);
    }
    if (m_drained && m_connections.empty()) {
        m_sweeper.stop();
        std::exchange(m_drained, {})();
    }
}

void Server::drain(std::function<void()> done) {
    m_listener.close();
    m_drained = std::move(done);
    m_sweeper.start(10ms);
}

} // namespace hl::http
