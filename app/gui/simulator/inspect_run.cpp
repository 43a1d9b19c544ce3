#include "gui/simulator/inspect_run.h"

#include "sim/simulation.h"

namespace hl::gui {

using namespace std::chrono_literals;

void inspectRun(Query& query, const sim::Scenario& scenario, const OpenLedger& open) {
    static const QTemporaryDir folder;
    static int count = 0;
    const QString path = folder.filePath(fill(Text::tr("Run %1.ledger"), ++count));
    query.run(
        [=](const Progress&) { return sim::simulate(scenario, sim::HandlerKind::Safe, {.keepAs = path}); },
        [=](const sim::Run& run) {
            open(path, [length = run.beats.back().at, audits = run.scenario.audits](Session& session) {
                const Duration margin = std::max<Duration>(length / 10, 1s);
                session.zoomTo(std::pair(sim::startOfRun - margin, sim::startOfRun + length + margin));
                if (!audits.empty())
                    session.setKnownAt(sim::startOfRun + audits.front());
            });
        });
}

} // namespace hl::gui
