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
                   const http::Address& address)
    : m_store(path, Access::Read), m_writer(&writer), m_world(std::move(world)), m_secrets(std::move(secrets)),
      m_server([this](http::Server::Call call) { handle(std::move(call)); }),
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
    const auto response = std::make_shared<http::Response>();
    Writer::Job job{.bytes = call.request.body.size()};
    bool needsCommit = true;
    try {
        job.work = [response, arrival = admit(call)](Transaction& transaction) {
            *response = responseFor(receive(transaction, arrival));
        };
    } catch (const Rejection& rejection) {
        needsCommit = false;
        *response = http::Response::problem(rejection.status, rejection.message());
        const Origin origin = originOf(call.request, call.fromLoopback);
        job.work = [rejection, origin, request = std::move(call.request)](Transaction& transaction) {
            reject(transaction, sourceNameIn(request.target), request, origin, rejection);
        };
    } catch (const Error& error) {
        m_server.respond(call.ticket, http::Response::problem(503, error.message()));
        return;
    }
    job.done = [this, response, needsCommit, ticket = call.ticket](const std::exception_ptr& error) {
        if (error && needsCommit)
            *response = http::Response::problem(503, "Nothing was saved; please retry. " + messageOf(error));
        answerFromAnyThread(ticket, std::move(*response));
    };
    m_writer->submit(std::move(job));
}

// A whole batch's answers cross to this thread in one event.
void Receiver::answerFromAnyThread(http::Server::Ticket ticket, http::Response response) {
    const std::scoped_lock lock(m_answersMutex);
    m_answers.emplace_back(ticket, std::move(response));
    if (m_answers.size() > 1)
        return;
    const auto sendAnswers = [this] {
        std::unique_lock taking(m_answersMutex);
        const auto answers = std::exchange(m_answers, {});
        taking.unlock();
        for (const auto& [each, answer] : answers)
            m_server.respond(each, answer);
    };
    QMetaObject::invokeMethod(this, sendAnswers, Qt::QueuedConnection);
}

} // namespace hl
