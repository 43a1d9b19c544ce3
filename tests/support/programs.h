#pragma once

#include "http/server.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>
#include <QTcpSocket>
#include <QUrl>

// Real processes and sockets, all on loopback.
namespace hl::test {

struct Run {
    int status = -1;
    QString out;
    QString error;

    [[nodiscard]] QJsonObject json() const;
    [[nodiscard]] QList<QJsonObject> lines() const;
};

// Runs hookledger-cli to its end. The event loop keeps turning meanwhile.
Run cli(const QStringList& arguments);

// A `hookledger-cli serve` process on a free port.
class Serve {
public:
    explicit Serve(const QString& file, const QStringList& options = {});
    Q_DISABLE_COPY_MOVE(Serve)
    ~Serve();

    [[nodiscard]] QUrl url(const QString& source = "shop") const { return m_address + "/hooks/" + source; }
    bool awaitExit();
    QProcess process;

private:
    QString m_address;
};

http::Response post(const QUrl& url, const QByteArray& body, const Headers& headers = {});
std::vector<http::Response> postAtOnce(const std::vector<std::pair<QUrl, Request>>& requests);

// A socket for saying exactly what a test wants said.
class RawClient {
public:
    explicit RawClient(const QUrl& url);
    void write(const QByteArray& bytes);
    QString readUntil(const QByteArray& part); // All that came, even if `part` never did.
    QTcpSocket socket;
};

// Records what it is sent, and answers as `answer` says. A status of 0 never answers.
class Subscriber {
public:
    Subscriber();
    [[nodiscard]] QString url() const { return m_address.url() + "/in"; }

    std::function<http::Response(const Request&)> answer = [](const Request&) {
        return http::Response{.status = 200};
    };
    std::vector<Request> received;

private:
    http::Server m_server;
    http::Address m_address;
};

} // namespace hl::test
