#pragma once

#include "domain/world.h"
#include "http/client.h"
#include "probe/plan.h"

namespace hl::probe {

// Sends requests and reads effects, one step at a time, and keeps a record for the diagram.
// Effects are in millionths, so that a balance with cents is exact.
class Exchange {
public:
    Exchange(const Plan& plan, Progress stillWanted);

    http::Response send(const Request& request, const QString& label);
    std::vector<http::Response> sendTogether(const Request& request, int copies, const QString& label);
    void sendAndHangUp(const Request& request, const QString& label);
    void pause(Duration time);

    [[nodiscard]] bool seesEffects() const {
        return !m_plan->effectsUrl.isEmpty() || !m_plan->effectsCommand.isEmpty();
    }
    qint64 readEffects(const QByteArray& id); // Throws BadInput.
    // How far the effects have moved from `before`, once they have moved (if they should) and then kept still.
    qint64 settledChange(const QByteArray& id, qint64 before, bool shouldMove);
    // Long enough for the handler to finish a request.
    [[nodiscard]] Duration quietTime() const;

    void note(int lane, const QString& text, Tone tone);
    std::vector<sim::Beat> takeBeats();

private:
    void record(sim::Beat::Kind kind, int from, int to, const QString& text, Tone tone);
    void recordReply(const http::Response& response);
    QByteArray runCommand(const QByteArray& id) const;

    const Plan* m_plan;
    Progress m_stillWanted;
    http::Client m_client;
    std::chrono::steady_clock::time_point m_started = std::chrono::steady_clock::now();
    Duration m_replyTime{};
    Duration m_lag{}; // The longest that an effect has trailed its reply.
    std::vector<sim::Beat> m_beats;
};

QString effectText(qint64 millionths);

} // namespace hl::probe
