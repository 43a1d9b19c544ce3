#include "sim/sweep.h"

#include "domain/digest.h"
#include "sim/simulation.h"

#include <QThread>

#include <deque>
#include <future>
#include <set>

namespace hl::sim {

namespace {

// Every scenario that is one step simpler.
std::vector<Scenario> simplifications(const Scenario& scenario) {
    std::vector<Scenario> simpler;
    const auto variant = [&]() -> Scenario& { return simpler.emplace_back(scenario); };
    for (const SentEvent& event : scenario.events) {
        Scenario& without = variant();
        std::erase_if(without.events,
                      [&](const SentEvent& each) { return each.id == event.id || each.voids == event.id; });
        std::erase_if(without.faults, [&](const Fault& fault) {
            return std::ranges::count(without.events, fault.event, &SentEvent::id) == 0;
        });
        if (without.events.empty())
            simpler.pop_back();
    }
    for (const Fault& fault : scenario.faults) {
        std::erase(variant().faults, fault);
        // Without this fault there may be one attempt fewer, and the later faults must move up with it.
        Scenario& earlier = variant();
        std::erase(earlier.faults, fault);
        for (Fault& other : earlier.faults)
            other.attempt -= other.event == fault.event && other.attempt > fault.attempt ? 1 : 0;
    }
    if (!scenario.audits.empty())
        variant().audits.pop_back();
    if (scenario.workers > 1)
        --variant().workers;
    return simpler;
}

} // namespace

Json Sweep::json() const {
    std::vector<Json::Field> counts;
    for (const auto& [kind, count] : violations)
        counts.emplace_back(nameOf(kind), count);
    return Json::object({{"runs", runs},
                         {"failed_runs", failedRuns},
                         {"violations", Json::object(counts)},
                         {"digest", digest.toHex()},
                         {"first_failing_seed", firstFailingSeed ? Json(*firstFailingSeed) : nullptr}});
}

QString Sweep::summary() const {
    QStringList counts;
    for (const auto& [kind, count] : violations)
        counts << fill(Text::tr("%1 in %2"), nameOf(kind), grouped(count));
    if (!firstFailingSeed)
        return fill(Text::tr("No violation in %1 runs."), grouped(runs));
    return fill(Text::tr("%1 of %2 runs failed (%3). The first was seed %4."), grouped(failedRuns),
                grouped(runs), counts.join(", "), *firstFailingSeed);
}

Sweep sweep(const Scenario& scenario, HandlerKind handler, qint64 runs, const Progress& progress) {
    if (runs < 1 || runs > mostRuns)
        throw BadInput(fill(Text::tr("The number of runs must be from 1 to %1."), grouped(mostRuns)));
    using Outcomes = std::vector<std::pair<QByteArray, std::set<ViolationKind>>>;
    constexpr qint64 share = 8;
    const auto runShare = [&](qint64 first) {
        Outcomes outcomes;
        for (qint64 index = first; index < std::min(runs, first + share); ++index) {
            Scenario seeded = scenario;
            seeded.seed += quint64(index);
            const Run run = simulate(seeded, handler);
            outcomes.emplace_back(run.digest(), std::set<ViolationKind>());
            for (const Violation& violation : run.violations)
                outcomes.back().second.insert(violation.kind);
        }
        return outcomes;
    };
    Sweep total;
    std::deque<std::future<Outcomes>> running;
    for (qint64 next = 0; total.runs < runs; running.pop_front()) {
        progress(total.runs, runs);
        for (; next < runs && std::ssize(running) <= QThread::idealThreadCount(); next += share)
            running.push_back(std::async(std::launch::async, runShare, next));
        for (const auto& [digest, kinds] : running.front().get()) {
            total.digest = sha256({total.digest, digest});
            for (const ViolationKind kind : kinds)
                ++total.violations[kind];
            if (!kinds.empty() && ++total.failedRuns == 1)
                total.firstFailingSeed = scenario.seed + quint64(total.runs);
            ++total.runs;
        }
    }
    return total;
}

Scenario shrink(const Run& failing, const Progress& progress) {
    const auto sizeOf = [](const Scenario& scenario) {
        return std::ssize(scenario.events) + std::ssize(scenario.faults);
    };
    Scenario smallest = failing.scenario;
    for (bool hasShrunk = !failing.violations.empty(); std::exchange(hasShrunk, false);)
        for (const Scenario& candidate : simplifications(smallest)) {
            progress(sizeOf(failing.scenario) - sizeOf(smallest), sizeOf(failing.scenario));
            if (const Run run = simulate(candidate, failing.handler);
                run.has(failing.violations.front().kind)) {
                smallest = run.scenario;
                hasShrunk = true;
                break;
            }
        }
    if (!failing.violations.empty())
        smallest.description = fill(Text::tr("Seed %1, shrunk to what %2 needs for %3."), smallest.seed,
                                    nameOf(failing.handler), nameOf(failing.violations.front().kind));
    return smallest;
}

} // namespace hl::sim
