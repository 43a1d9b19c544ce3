#include "intake/forwarder.h"

#include "intake/gate.h"
#include "intake/replay.h"

#include <QTimer>

namespace hl {

namespace {
constexpr const char* passedOnHeader = "Hookledger-Passed-On";
// These leave most of the open files, and of the memory, to the senders.
constexpr qint64 mostWaitingCopies = 96;
constexpr qsizetype mostWaitingBytes = 64 << 20;
} // namespace

Forwarder::~Forwarder() {
    if (m_waitingCopies > 0)
        m_plan.replied("forwarding", false,
                       fill(Text::tr("Stopped with %1 copies unsent or unanswered. Replay those deliveries."),
                            m_waitingCopies));
}

bool Forwarder::wants(const QString& source, const Request& request) const {
    return m_plan.bySource.contains(source) && request.headers.count(passedOnHeader) == 0;
}

void Forwarder::forward(const QString& source, DeliveryId delivery, Request request) {
    if (!wants(source, request))
        return;
    const Forwarding to = m_plan.bySource[source];
    const auto tell = [source, replied = m_plan.replied,
                       start = fill(Text::tr("Delivery %1 → %2"), delivery, http::maskedUrl(to.url))](
                          bool isSuccess, const QString& words) { replied(source, isSuccess, start + words); };
    const qsizetype size = request.body.size();
    if (m_waitingCopies + to.copies > mostWaitingCopies ||
        m_waitingBytes + (size * to.copies) > mostWaitingBytes) {
        tell(false, Text::tr(": not forwarded, since too many are waiting. Replay it later."));
        return;
    }
    m_waitingCopies += to.copies;
    m_waitingBytes += size * to.copies;
    for (const char* ours : {originHeader, bookHeader})
        request.headers.remove(ours);
    request.headers.set(passedOnHeader, "1");
    QTimer::singleShot(to.delay, Qt::PreciseTimer, this, [=, this] {
        m_client.sendTogether(std::vector(size_t(to.copies), std::pair(to.url, request)),
                              [=, this](size_t copy, const http::Response& response) {
                                  --m_waitingCopies;
                                  m_waitingBytes -= size;
                                  tell(response.isSuccess(),
                                       (to.copies > 1 ? fill(Text::tr(", copy %1: "), copy + 1) : ": ") +
                                           describeResponse(response));
                              });
    });
}

} // namespace hl
