#include "probe/exchange.h"

#include "intake/replay.h"

#include <QEventLoop>
#include <QProcess>
#include <QRegularExpression>
#include <QTimer>

namespace hl::probe {

using namespace std::chrono_literals;
using SteadyClock = std::chrono::steady_clock;

namespace {
constexpr auto requestTimeout = 10s;

Duration since(SteadyClock::time_point start) {
    return std::chrono::duration_cast<Duration>(SteadyClock::now() - start);
}

// Rounded, since a handler that adds floating-point numbers prints 30.000000000000004.
qint64 millionthsIn(const QByteArray& printed) {
    static const QRegularExpression number(R"re(^"?(-?)(\d{1,12})(?:\.(\d*))?"?$)re");
    const auto match = number.match(asText(printed.left(200)).trimmed());
    if (!match.hasMatch())
        throw BadInput(fill(printed.trimmed().isEmpty()
                                ? Text::tr("The effects gave nothing%1. They must give a bare number, and 0 "
                                           "for a payment not yet seen.")
                                : Text::tr("The effects gave \"%1\". They must give a bare number."),
                            shortened(asText(printed.left(200)).trimmed())));
    const qint64 size = (match.captured(2).toLongLong() * 1'000'000) +
                        ((match.captured(3).leftJustified(7, u'0', true).toLongLong() + 5) / 10);
    return match.captured(1).isEmpty() ? size : -size;
}
} // namespace

QString effectText(qint64 millionths) {
    static const QRegularExpression zeros(R"(\.?0*$)");
    return fill("%1%2.%3", millionths < 0 ? "−" : "", qAbs(millionths) / 1'000'000,
                asText(qAbs(millionths) % 1'000'000).rightJustified(6, u'0'))
        .remove(zeros);
}

Exchange::Exchange(const Plan& plan, Progress stillWanted)
    : m_plan(&plan), m_stillWanted(std::move(stillWanted)), m_client(requestTimeout) {
    if (!plan.trustedCertificates.isEmpty())
        m_client.alsoTrust(plan.trustedCertificates);
}

void Exchange::record(sim::Beat::Kind kind, int from, int to, const QString& text, Tone tone) {
    if (m_beats.empty())
        m_started = SteadyClock::now();
    m_beats.push_back({.kind = kind,
                       .from = from,
                       .to = to,
                       .text = printable(shortened(text, 48)),
                       .tone = tone,
                       .at = since(m_started)});
}

void Exchange::note(int lane, const QString& text, Tone tone) {
    record(sim::Beat::Kind::Note, lane, lane, text, tone);
}

void Exchange::recordReply(const http::Response& response) {
    record(response.status == 0 ? sim::Beat::Kind::Lost : sim::Beat::Kind::Arrow, endpointLane, sim::SenderLane,
           describeResponse(response), response.isSuccess() ? Tone::Good : Tone::Caution);
}

std::vector<sim::Beat> Exchange::takeBeats() {
    return std::exchange(m_beats, {});
}

http::Response Exchange::send(const Request& request, const QString& label) {
    const auto started = SteadyClock::now();
    http::Response response = sendTogether(request, 1, label).front();
    m_replyTime = m_replyTime == Duration() ? since(started) : m_replyTime;
    return response;
}

std::vector<http::Response> Exchange::sendTogether(const Request& request, int copies, const QString& label) {
    m_stillWanted(0, 0);
    record(sim::Beat::Kind::Arrow, sim::SenderLane, endpointLane, label, Tone::Quiet);
    std::vector<http::Response> responses;
    QEventLoop loop;
    m_client.sendTogether(std::vector(size_t(copies), std::pair(m_plan->url, request)),
                          [&](size_t, const http::Response& response) {
                              responses.push_back(response);
                              recordReply(response);
                              if (std::ssize(responses) == copies)
                                  loop.quit();
                          });
    loop.exec();
    return responses;
}

// Halfway through the time that a reply takes, when the handler is most likely to be in the middle of its work.
void Exchange::sendAndHangUp(const Request& request, const QString& label) {
    record(sim::Beat::Kind::Arrow, sim::SenderLane, endpointLane, label, Tone::Quiet);
    QEventLoop loop;
    m_client.sendAndHangUp(m_plan->url, request, std::chrono::floor<std::chrono::milliseconds>(m_replyTime / 2),
                           [&](const http::Response&) { loop.quit(); });
    loop.exec();
    record(sim::Beat::Kind::Lost, endpointLane, sim::SenderLane, Text::tr("The sender hangs up"),
           Tone::Caution);
}

void Exchange::pause(Duration time) {
    m_stillWanted(0, 0);
    QEventLoop loop;
    QTimer::singleShot(std::chrono::ceil<std::chrono::milliseconds>(time), &loop, &QEventLoop::quit);
    loop.exec();
}

// The id goes in the environment, never into the command's text.
QByteArray Exchange::runCommand(const QByteArray& id) const {
    QProcess process;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("HOOKLEDGER_ID", asText(id));
    process.setProcessEnvironment(environment);
    process.setStandardInputFile(QProcess::nullDevice());
    process.start("sh", {"-c", m_plan->effectsCommand});
    if (!process.waitForFinished(int(requestTimeout / 1ms))) {
        process.kill();
        process.waitForFinished();
        throw BadInput(Text::tr("The effects command did not finish within 10 seconds."));
    }
    // grep -c exits with 1 when it counts none.
    QByteArray printed = process.readAllStandardOutput();
    if (process.exitCode() != 0 && printed.trimmed() != "0")
        throw BadInput(fill(Text::tr("The effects command failed with status %1: %2"), process.exitCode(),
                            shortened(asText(process.readAllStandardError()).simplified(), 300)));
    return printed;
}

qint64 Exchange::readEffects(const QByteArray& id) {
    m_stillWanted(0, 0);
    if (m_plan->effectsUrl.isEmpty())
        return millionthsIn(runCommand(id));
    http::Response reply;
    QEventLoop loop;
    const QUrl url =
        http::parseUrl(QString(m_plan->effectsUrl).replace("{id}", asText(id.toPercentEncoding())));
    m_client.sendTogether({{url, {.method = "GET"}}}, [&](size_t, const http::Response& response) {
        reply = response;
        loop.quit();
    });
    loop.exec();
    if (!reply.isSuccess())
        throw BadInput(fill(Text::tr("The effects cannot be read from %1: %2"), http::maskedUrl(url),
                            describeResponse(reply)));
    return millionthsIn(reply.body);
}

Duration Exchange::quietTime() const {
    return std::min<Duration>(m_plan->patience,
                              m_lag > Duration() ? (2 * m_lag) + 300ms : (2 * m_replyTime) + 60ms);
}

qint64 Exchange::settledChange(const QByteArray& id, qint64 before, bool shouldMove) {
    const auto started = SteadyClock::now();
    auto lastChange = started;
    qint64 value = readEffects(id);
    while (since(started) < 2 * m_plan->patience &&
           since(lastChange) < (shouldMove && value == before ? m_plan->patience : quietTime())) {
        pause(std::clamp<Duration>(quietTime() / 4, 20ms, 250ms));
        if (const qint64 now = readEffects(id); std::exchange(value, now) != now) {
            lastChange = SteadyClock::now();
            m_lag = std::max(m_lag, since(started));
        }
    }
    return value - before;
}

} // namespace hl::probe
