#include "outbox/relay.h"

#include "store/settings.h"

namespace hl {

using namespace std::chrono_literals;

namespace {
constexpr qint64 maxInFlight = 16;
constexpr qint64 failuresBeforeResting = 64;
} // namespace

Relay::Relay(const QString& path, Writer& writer, World world, Destination destination)
    : m_store(path, Access::Read), m_writer(&writer), m_world(std::move(world)),
      m_destination(std::move(destination)), m_client(m_destination.policy.timeout) {
    // Polling also finds what other processes wrote, and leases that ran out.
    connect(&m_poll, &QTimer::timeout, this, &Relay::pump);
    m_poll.start(50ms);
}

Relay::~Relay() {
    m_writer->waitUntilIdle();
}

void Relay::stop(std::function<void()> done) {
    m_isStopping = true;
    m_stopped = std::move(done);
    pump();
}

bool Relay::hasWork() {
    if (m_isStopping || m_inFlight >= maxInFlight || std::chrono::steady_clock::now() < m_restUntil)
        return false;
    try {
        return (!m_destination.url.isEmpty() || !readSetting(m_store, setting::mailbox).isEmpty()) &&
               readSetting(m_store, setting::paused).isEmpty() &&
               !dueMessages(m_store, m_world.now(), 2).empty();
    } catch (const DatabaseFailure&) {
        return false; // The writer reports a failing disk; the next poll asks again.
    }
}

// One transaction records the attempts that have ended and leases the next messages.
void Relay::pump() {
    if (m_isWriting)
        return;
    const qint64 room = hasWork() ? maxInFlight - m_inFlight : 0;
    if (room == 0 && m_results.empty()) {
        if (m_stopped && m_inFlight == 0)
            std::exchange(m_stopped, {})();
        return;
    }
    if (room > 0)
        m_world.reach(CrashPoint::BeforePublish);
    m_isWriting = true;
    const auto leased = std::make_shared<std::vector<Outgoing>>();
    const auto results = std::make_shared<std::vector<AttemptResult>>(std::exchange(m_results, {}));
    const QString name = m_destination.url.isEmpty() ? mailboxName : http::maskedUrl(m_destination.url);
    const auto written = [this, leased, results](bool isCommitted) {
        m_isWriting = false;
        if (isCommitted) {
            send(*leased);
            pump();
        } else if (!m_isStopping) {
            m_results.insert(m_results.end(), results->begin(), results->end());
        }
    };
    m_writer->submit({[=, policy = m_destination.policy](Transaction& transaction) {
                          recordResults(transaction, policy, *results);
                          *leased = leaseDue(transaction, policy, name, room);
                      },
                      [this, written](const std::exception_ptr& error) {
                          m_fromWriter.post([written, isCommitted = !error] { written(isCommitted); });
                      }});
}

void Relay::send(const std::vector<Outgoing>& leased) {
    m_inFlight += std::ssize(leased);
    for (const Outgoing& outgoing : leased) {
        if (!m_destination.url.isEmpty()) {
            m_client.send(m_destination.url, signedRequest(outgoing, m_destination.secret, m_world.now()),
                          [this, outgoing](const http::Response& response) { finished({outgoing, response}); });
            continue;
        }
        const auto result = std::make_shared<AttemptResult>(AttemptResult{outgoing, {}});
        m_writer->submit({[result](Transaction& transaction) {
                              result->response = deliverToMailbox(transaction, result->outgoing);
                          },
                          [this, result](const std::exception_ptr& error) {
                              if (error)
                                  result->response = {.error = messageOf(error)};
                              m_fromWriter.post([this, result] { finished(*result); });
                          }});
    }
}

void Relay::finished(AttemptResult result) {
    m_world.reach(CrashPoint::AfterPublish);
    --m_inFlight;
    // A subscriber that is down should not be sent a million waiting messages at full speed.
    m_failuresInARow = result.response.isSuccess() ? 0 : m_failuresInARow + 1;
    m_restUntil = std::chrono::steady_clock::now() + (m_failuresInARow >= failuresBeforeResting ? 1s : 0s);
    m_results.push_back(std::move(result));
    if (m_results.size() == 1)
        QMetaObject::invokeMethod(this, &Relay::pump, Qt::QueuedConnection);
}

} // namespace hl
