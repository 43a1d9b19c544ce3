#include "sim/theatre.h"

namespace hl::sim {

using namespace std::chrono;

Theatre::Theatre(const Scenario& scenario)
    : m_planned(scenario.expanded()), m_ids(~scenario.seed),
      m_world{.now = [this] { return startOfRun + m_now - m_skew; },
              .random = [this] { return m_ids.bits(); }} {
    run.scenario = m_planned;
    run.scenario.faults.clear();
    run.scenario.rates.clear();
}

void Theatre::after(Duration delay, std::function<void()> action) {
    m_agenda.emplace(m_now + delay, std::move(action));
}

void Theatre::playOut() {
    while (!m_agenda.empty()) {
        const auto next = m_agenda.extract(m_agenda.begin());
        m_now = next.key();
        next.mapped()();
    }
}

void Theatre::setClockBack(Duration by) {
    m_latestWallTime = std::max(m_latestWallTime, m_world.now());
    m_skew += by;
}

// SplitMix64's finaliser, folded over the parts.
quint64 Theatre::draw(std::initializer_list<qint64> parts) const {
    quint64 bits = m_planned.seed;
    for (const qint64 part : parts) {
        bits += 0x9e3779b97f4a7c15U + quint64(part);
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
        bits ^= bits >> 31;
    }
    return bits;
}

Duration Theatre::jitter(int event, int attempt, int salt) const {
    return milliseconds(draw({-1, event, attempt, salt}) % 3);
}

std::optional<Fault> Theatre::strikes(const Fault& candidate) {
    // Later attempts are spared, so that a sender or relay that keeps trying always gets through.
    constexpr int lastUnluckyAttempt = 3;
    const auto isSame = [&](const Fault& fault) {
        return fault.kind == candidate.kind && fault.event == candidate.event &&
               fault.attempt == candidate.attempt && fault.stage == candidate.stage;
    };
    Fault fault = candidate;
    if (const auto listed = std::ranges::find_if(m_planned.faults, isSame); listed != m_planned.faults.end()) {
        fault = *listed;
    } else {
        const quint64 bits = draw({int(fault.kind), fault.event, fault.attempt, int(fault.stage)});
        const auto rate = m_planned.rates.find(fault.kind);
        // A request passes about five places where it can crash, which share the rate.
        const quint64 outOf = fault.kind == FaultKind::Crash ? 500 : 100;
        if (rate == m_planned.rates.end() || fault.attempt > lastUnluckyAttempt ||
            bits % outOf >= quint64(rate->second))
            return std::nullopt;
        fault.gap = fault.kind == FaultKind::Duplicate && (bits >> 32) % 2 == 0 ? 300ms : 0ms;
    }
    if (std::ranges::none_of(run.scenario.faults, isSame))
        run.scenario.faults.push_back(fault);
    return fault;
}

void Theatre::record(Beat beat) {
    beat.at = m_now;
    beat.trueBalance = trueBalance;
    beat.effects = run.evidence.effects.size();
    beat.books = books;
    run.beats.push_back(std::move(beat));
}

} // namespace hl::sim
