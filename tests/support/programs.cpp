#include "support/programs.h"

#include "http/client.h"

#include <QJsonDocument>
#include <QTest>

namespace hl::test {

namespace {

constexpr int patienceMs = 30'000;

QString cliPath() {
    return QCoreApplication::applicationDirPath() + "/hookledger-cli";
}

bool awaitEnd(QProcess& process) {
    return QTest::qWaitFor([&] { return process.state() == QProcess::NotRunning; }, patienceMs);
}

} // namespace

QJsonObject Run::json() const {
    return QJsonDocument::fromJson(out.toUtf8()).object();
}

QList<QJsonObject> Run::lines() const {
    QList<QJsonObject> objects;
    for (const QString& line : out.split(u'\n', Qt::SkipEmptyParts))
        objects << QJsonDocument::fromJson(line.toUtf8()).object();
    return objects;
}

Run cli(const QStringList& arguments) {
    QProcess process;
    process.start(cliPath(), arguments);
    if (!awaitEnd(process) || process.exitStatus() != QProcess::NormalExit)
        return {-1, {}, "It crashed or did not end."};
    return {process.exitCode(), asText(process.readAllStandardOutput()),
            asText(process.readAllStandardError())};
}

Serve::Serve(const QString& file, const QStringList& options) {
    process.start(cliPath(), QStringList{"serve", file, "--listen", "127.0.0.1:0"} + options);
    process.waitForReadyRead(patienceMs);
    const QString line = asText(process.readLine()).trimmed();
    if (!line.startsWith("listening on http://127.0.0.1:"))
        throw Failure("serve did not start: " + asText(process.readAllStandardError()));
    m_address = line.section(u' ', -1);
}

Serve::~Serve() {
    process.terminate();
    awaitExit();
}

bool Serve::awaitExit() {
    return awaitEnd(process);
}

std::vector<http::Response> postAtOnce(const std::vector<std::pair<QUrl, Request>>& requests) {
    std::vector<http::Response> responses(requests.size());
    size_t waiting = requests.size();
    QEventLoop loop;
    http::Client client{std::chrono::milliseconds(patienceMs)};
    client.sendTogether(requests, [&](size_t index, const http::Response& response) {
        responses[index] = response;
        if (--waiting == 0)
            loop.quit();
    });
    loop.exec();
    return responses;
}

http::Response post(const QUrl& url, const QByteArray& body, const Headers& headers) {
    return postAtOnce({{url, Request{.headers = headers, .body = body}}}).front();
}

RawClient::RawClient(const QUrl& url) {
    socket.connectToHost(url.host(), quint16(url.port()));
    socket.waitForConnected();
}

void RawClient::write(const QByteArray& bytes) {
    socket.write(bytes);
    socket.flush();
}

QString RawClient::readUntil(const QByteArray& part) {
    QByteArray all;
    const bool isOver = QTest::qWaitFor(
        [&] {
            return (all += socket.readAll()).contains(part) || socket.state() != QTcpSocket::ConnectedState;
        },
        patienceMs);
    return asText(all + (isOver ? "" : "(timed out)"));
}

Subscriber::Subscriber()
    : m_server([this](const http::Server::Call& call) {
          received.push_back(call.request);
          if (const http::Response response = answer(call.request); response.status != 0)
              m_server.respond(call.ticket, response);
      }),
      m_address(m_server.listen({.port = 0})) {}

} // namespace hl::test
