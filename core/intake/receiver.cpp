#include "intake/receiver.h"

#include "store/settings.h"

#include <QDir>
#include <QUrl>

namespace hl {

using namespace std::chrono_literals;

namespace {

// A lock file beside the ledger names each port it is received on. It outlives a crash, but not as a lock.
std::unique_ptr<QLockFile> noticeFor(const QString& ledgerPath, const QString& port) {
    auto notice = std::make_unique<QLockFile>(QFileInfo(ledgerPath).canonicalFilePath() + "-port-" + port);
    notice->setStaleLockTime(0);
    return notice;
}

void sweepStaleNotices(const QString& ledgerPath) {
    const QFileInfo ledger(ledgerPath);
    const QString prefix = ledger.fileName() + "-port-";
    for (const QString& name : ledger.dir().entryList({"*-port-*"}, QDir::Files | QDir::Hidden)) {
        if (!name.startsWith(prefix))
            continue;
        const auto notice = noticeFor(ledgerPath, name.mid(prefix.size()));
        if (notice->getLockInfo(nullptr, nullptr, nullptr))
            notice->tryLock(0);
    }
}

} // namespace

bool isOwnListener(const QString& ledgerPath, const QUrl& url) {
    const auto notice = noticeFor(ledgerPath, QString::number(url.port(80)));
    QString host;
    const bool isHere = http::isLoopback(url.host()) || url.host() == "0.0.0.0" || url.host() == "::";
    return isHere && notice->getLockInfo(nullptr, &host, nullptr) && host == QSysInfo::machineHostName() &&
           !notice->tryLock(0);
}

http::Response responseFor(const Delivery& delivery) {
    if (delivery.outcome == Outcome::Rejected)
        return http::Response::problem(delivery.reply.status, delivery.cause);
    http::Response response = http::Response::json(delivery.reply.status, delivery.reply.body);
    if (delivery.outcome == Outcome::Duplicate)
        response.headers.add("Idempotent-Replayed", "true");
    return response;
}

Receiver::Receiver(const QString& path, Writer& writer, World world, SecretLookup secrets,
                   const http::Address& address, Forwarder& forwarder)
    : m_store(path, Access::Read), m_writer(&writer), m_world(std::move(world)), m_secrets(std::move(secrets)),
      m_forwarder(&forwarder), m_server([this](http::Server::Call call) { handle(std::move(call)); }),
      m_address(m_server.listen(address)), m_notice(noticeFor(path, QString::number(m_address.port))) {
    reloadSources();
    sweepStaleNotices(m_store.path());
    m_notice->tryLock(0);
}

Receiver::~Receiver() {
    m_writer->waitUntilIdle();
}

void Receiver::reloadSources() {
    m_revision = settingsRevision(m_store);
    m_gate = Gate(readSources(m_store), m_secrets);
}

bool Receiver::reloadIfChanged() {
    m_nextReload = std::chrono::steady_clock::now() + 5ms;
    const bool hasChanged = settingsRevision(m_store) != m_revision;
    if (hasChanged)
        reloadSources();
    return hasChanged;
}

// Another process may change the sources at any time.
Arrival Receiver::admit(const http::Server::Call& call) {
    if (call.fault)
        throw Rejection(*call.fault);
    if (std::chrono::steady_clock::now() >= m_nextReload)
        reloadIfChanged();
    try {
        return m_gate.admit(call.request, call.fromLoopback, m_world.now());
    } catch (const Rejection&) {
        if (!reloadIfChanged())
            throw;
    }
    return m_gate.admit(call.request, call.fromLoopback, m_world.now());
}

void Receiver::handle(http::Server::Call call) {
    // One request, from its arrival to its answer.
    struct Visit {
        std::optional<Arrival> arrival;
        std::optional<Rejection> rejection;
        Request request;
        bool isToBeForwarded = false;
        Delivery delivery;
    };
    const auto visit = std::make_shared<Visit>();
    try {
        visit->arrival = admit(call);
        visit->arrival->prepare(m_store);
    } catch (const Rejection& rejection) {
        visit->rejection = rejection;
    } catch (const Error& error) {
        m_server.respond(call.ticket, http::Response::problem(503, error.message()));
        return;
    }
    // A request that is refused for who sent it must not reach the developer's server through us.
    const bool isAuthentic = visit->arrival || (!call.fault && visit->rejection->status == 400);
    visit->isToBeForwarded = isAuthentic && m_forwarder->wants(sourceNameIn(call.request.target), call.request);
    visit->request = std::move(call.request);
    // No more is kept, and a stranger's bodies must not fill the queue.
    if (visit->rejection && !visit->isToBeForwarded)
        visit->request.body = visit->request.body.left(keptRejectedBodySize + 1);

    const auto work = [visit, isLocal = call.fromLoopback](Transaction& transaction) {
        const Request& request = visit->request;
        visit->delivery = visit->arrival ? receive(transaction, *visit->arrival)
                                         : reject(transaction, sourceNameIn(request.target), request,
                                                  originOf(request, isLocal), *visit->rejection);
    };
    const auto done = [this, visit, ticket = call.ticket](const std::exception_ptr& error) {
        m_answers.post([this, visit, ticket, error] {
            if (visit->rejection)
                m_server.respond(
                    ticket, http::Response::problem(visit->rejection->status, visit->rejection->message()));
            else if (error)
                m_server.respond(
                    ticket,
                    http::Response::problem(503, "This could not be saved; please retry. " + messageOf(error)));
            else
                m_server.respond(ticket, responseFor(visit->delivery));
            if (visit->isToBeForwarded && !error)
                m_forwarder->forward(visit->delivery.source, visit->delivery.id, visit->request);
        });
    };
    m_writer->submit({work, done, visit->request.body.size()});
}

} // namespace hl
