#include "http/client.h"

#include "domain/outcome.h"
#include "http/parser.h"

#include <QNetworkProxy>
#include <QPointer>
#include <QSslConfiguration>
#include <QSslSocket>
#include <QTimer>

namespace hl::http {

namespace {

QByteArray onTheWire(const QUrl& url, const Request& request) {
    Headers headers = request.headers;
    for (const char* ours : {"Host", "Content-Length", "Transfer-Encoding", "Connection", "Expect"})
        headers.remove(ours);
    if (!url.userInfo().isEmpty())
        headers.set("Authorization", "Basic " + (url.userName() + u':' + url.password()).toUtf8().toBase64());
    const QByteArray target = url.toEncoded(QUrl::RemoveScheme | QUrl::RemoveAuthority | QUrl::RemoveFragment);
    QByteArray bytes = request.method + (target.startsWith('/') ? " " : " /") + target + " HTTP/1.1\r\nHost: " +
                       url.adjusted(QUrl::RemoveUserInfo).authority(QUrl::FullyEncoded).toLatin1();
    for (const auto& [name, value] : headers)
        bytes.append("\r\n").append(QByteArray(name + ": " + value).replace('\r', ' ').replace('\n', ' '));
    return bytes + "\r\nContent-Length: " + QByteArray::number(request.body.size()) + "\r\n\r\n" + request.body;
}

} // namespace

QUrl parseUrl(const QString& text) {
    QUrl url(text.trimmed(), QUrl::StrictMode);
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != "http" && url.scheme() != "https"))
        throw BadInput(Text::tr("The address must be a URL that starts with http:// or https://."));
    return url;
}

QString maskedUrl(const QUrl& url) {
    return url.toString(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment);
}

// One request and its reply on one socket. Deletes itself.
class Client::Exchange : public QObject {
public:
    Exchange(Client* client, QUrl url, QTcpSocket* socket, const Request& request, Callback done)
        : QObject(client), m_client(client), m_url(std::move(url)), m_socket(socket),
          m_bytes(onTheWire(m_url, request)), m_done(std::move(done)) {
        connect(socket, &QTcpSocket::readyRead, this, &Exchange::read);
        connect(socket, &QTcpSocket::errorOccurred, this, &Exchange::lost, Qt::QueuedConnection);
        startTimer(client->m_timeout);
    }

    // Calls `ready` once, when the connection is up or has failed.
    void whenConnected(std::function<void()> ready) {
        m_ready = std::move(ready);
        if (auto* secure = qobject_cast<QSslSocket*>(m_socket))
            connect(secure, &QSslSocket::encrypted, this, &Exchange::becomeReady);
        else
            connect(m_socket, &QTcpSocket::connected, this, &Exchange::becomeReady);
    }

    void write() {
        if (m_done && m_socket->isOpen()) {
            m_socket->write(m_bytes);
            m_socket->flush();
        }
    }

    bool keepsConnection = true;

protected:
    void timerEvent(QTimerEvent* /*event*/) override {
        finish({.error = fill("No reply within %1 ms", m_client->m_timeout.count())}, false);
    }

private:
    void becomeReady() {
        if (m_ready)
            std::exchange(m_ready, {})();
    }

    [[nodiscard]] Response reply() const {
        return {
            m_parser->message.status, m_parser->message.request.headers, m_parser->message.request.body, {}};
    }

    void read() {
        m_buffer += m_socket->readAll();
        try {
            while (m_done && m_parser->consume(m_buffer)) {
                if (m_parser->message.status >= 200)
                    finish(reply(), m_parser->keepsAlive() && m_buffer.isEmpty());
                else
                    m_parser = Parser::create(Parser::Kind::Response);
            }
        } catch (const Rejection& fault) {
            // The status is the answer, whatever became of the body.
            finish(m_parser->message.status >= 200 ? reply() : Response{.error = fault.message()}, false);
        }
    }

    void lost() {
        if (m_done)
            finish(m_parser->endOfStream() && m_parser->message.status >= 200
                       ? reply()
                       : Response{.error = m_socket->errorString()},
                   false);
    }

    void finish(const Response& response, bool reusable) {
        if (!m_done)
            return;
        const Callback done = std::exchange(m_done, {});
        m_socket->disconnect(this);
        if (reusable && keepsConnection)
            m_client->keep(m_url, m_socket);
        else {
            m_socket->abort();
            m_socket->deleteLater();
        }
        deleteLater();
        becomeReady();
        done(response);
    }

    Client* m_client;
    QUrl m_url;
    QTcpSocket* m_socket;
    QByteArray m_bytes;
    Callback m_done;
    std::function<void()> m_ready;
    std::unique_ptr<Parser> m_parser = Parser::create(Parser::Kind::Response);
    QByteArray m_buffer;
};

QTcpSocket* Client::open(const QUrl& url) {
    auto* secure = url.scheme() == "https" ? new QSslSocket(this) : nullptr;
    QTcpSocket* socket = secure != nullptr ? secure : new QTcpSocket(this);
    socket->setProxy(QNetworkProxy::NoProxy);
    if (secure != nullptr && !m_trusted.isEmpty()) {
        QSslConfiguration configuration = secure->sslConfiguration();
        configuration.setCaCertificates(QSslConfiguration::systemCaCertificates() + m_trusted);
        secure->setSslConfiguration(configuration);
    }
    // Later, so that the exchange is listening before a refusal can be reported.
    QTimer::singleShot(0, socket, [=] {
        if (secure != nullptr)
            secure->connectToHostEncrypted(url.host(), quint16(url.port(443)));
        else
            socket->connectToHost(url.host(), quint16(url.port(80)));
    });
    return socket;
}

void Client::alsoTrust(const QString& pemFile) {
    m_trusted = QSslCertificate::fromPath(pemFile);
    if (m_trusted.isEmpty())
        throw BadInput(fill(Text::tr("%1 holds no PEM certificate."), pemFile));
}

void Client::sendAndHangUp(const QUrl& url, const Request& request, std::chrono::milliseconds after,
                           Callback done) {
    auto* exchange = new Exchange(this, url, open(url), request, std::move(done));
    exchange->whenConnected([exchange, after] {
        exchange->write();
        exchange->startTimer(after, Qt::PreciseTimer);
    });
}

void Client::keep(const QUrl& url, QTcpSocket* socket) {
    m_idle.insert(url, socket);
}

void Client::send(const QUrl& url, const Request& request, Callback done) {
    while (QTcpSocket* idle = m_idle.take(url)) {
        if (idle->state() == QAbstractSocket::ConnectedState && idle->bytesAvailable() == 0) {
            (new Exchange(this, url, idle, request, std::move(done)))->write();
            return;
        }
        idle->deleteLater();
    }
    auto* exchange = new Exchange(this, url, open(url), request, std::move(done));
    exchange->whenConnected([exchange] { exchange->write(); });
}

void Client::sendTogether(const std::vector<std::pair<QUrl, Request>>& requests,
                          const std::function<void(size_t, const Response&)>& done) {
    struct Gate {
        size_t connecting = 0;
        std::vector<QPointer<Exchange>> exchanges;
    };
    const auto gate = std::make_shared<Gate>(Gate{requests.size(), {}});
    for (size_t i = 0; i < requests.size(); ++i) {
        const auto& [url, request] = requests[i];
        auto* exchange = new Exchange(this, url, open(url), request, std::bind_front(done, i));
        exchange->keepsConnection = false;
        gate->exchanges.emplace_back(exchange);
        exchange->whenConnected([gate] {
            if (--gate->connecting == 0)
                for (const auto& each : gate->exchanges)
                    if (each)
                        each->write();
        });
    }
}

} // namespace hl::http
