#pragma once

#include "http/response.h"

#include <QMultiHash>
#include <QObject>
#include <QSslCertificate>
#include <QUrl>

#include <chrono>

class QTcpSocket;

namespace hl::http {

// Checks that `text` is an http or https address. Throws BadInput.
QUrl parseUrl(const QString& text);

// Only the scheme, host and port, for storing and showing. Any other part may be a secret.
QString maskedUrl(const QUrl& url);

// Sends each request exactly once, with the caller's headers, through no proxy, and follows no redirect.
// Qt's own client re-sends POSTs unasked and opens at most six connections to a host.
class Client : public QObject {
public:
    using Callback = std::function<void(const Response&)>;

    explicit Client(std::chrono::milliseconds timeout) : m_timeout(timeout) {}

    // `done` is called once, from the event loop, unless the client is destroyed first.
    void send(const QUrl& url, const Request& request, Callback done);

    // Opens a connection for each request, then writes them all in the same instant.
    void sendTogether(const std::vector<std::pair<QUrl, Request>>& requests,
                      const std::function<void(size_t index, const Response&)>& done);

    // Sends the whole request, and closes the connection that long afterwards unless the reply has come.
    void sendAndHangUp(const QUrl& url, const Request& request, std::chrono::milliseconds after, Callback done);
    void alsoTrust(const QString& pemFile); // Throws BadInput.

private:
    class Exchange;
    QTcpSocket* open(const QUrl& url);
    void keep(const QUrl& url, QTcpSocket* socket);

    std::chrono::milliseconds m_timeout;
    QMultiHash<QUrl, QTcpSocket*> m_idle;
    QList<QSslCertificate> m_trusted;
};

} // namespace hl::http
