#include "cli/output.h"
#include "sim/retry_schedule.h"
#include "sim/simulation.h"
#include "sim/sweep.h"
#include "store/saving.h"

namespace hl::cli {

namespace {

template <class Names>
QString listed(const Names& names) {
    return QStringList(names.begin(), names.end()).join(", ");
}

void sayRun(const sim::Run& run) {
    say(fill(Text::tr("Handler %1, seed %2. %3"), nameOf(run.handler), run.scenario.seed,
             run.scenario.description));
    say();
    sayTable(run.table(), {});
    say();
    for (const QString& line : run.verdict().split(u'\n'))
        say(line);
}

ExitStatus simulate(const Arguments& arguments) {
    sim::Scenario scenario = sim::Scenario::load(arguments.positional(0));
    const auto handler = named<sim::HandlerKind>(arguments.text("handler").toUtf8());
    if (arguments.has("seed"))
        scenario.seed = quint64(arguments.number("seed"));
    if (arguments.has("sender"))
        scenario.sender = sim::RetrySchedule::of(arguments.text("sender")).name;
    const sim::Sweep sweep = sim::sweep(scenario, handler, arguments.number("runs"));

    scenario.seed = sweep.firstFailingSeed.value_or(scenario.seed);
    if (arguments.has("shrink"))
        scenario = sim::shrink(sim::simulate(scenario, handler));
    const sim::Run run = sim::simulate(scenario, handler, {.keepAs = arguments.text("keep-ledger")});
    if (arguments.has("save"))
        saveFile(arguments.text("save"), run.scenario.toJson());

    if (arguments.has("json"))
        sayJson(sweep.json());
    else if (sweep.runs > 1)
        say(sweep.summary());
    if (!arguments.has("json") && (sweep.runs == 1 || (arguments.has("shrink") && sweep.failedRuns > 0)))
        sayRun(run);
    return sweep.failedRuns == 0 ? Fine : FoundSomething;
}

} // namespace

Commands simulateCommands() {
    return {{"simulate",
             "SCENARIO",
             Text::tr("Run a handler through faults on a simulated clock"),
             fill(Text::tr("It exits 1 on a violation.\nSCENARIO is a file, or one of: %1."),
                  listed(sim::builtInScenarios())),
             {{"handler", fill(Text::tr("One of: %1. Default: safe."), listed(namesOf(sim::HandlerKind{}))),
               "NAME", "safe"},
              {"seed", Text::tr("The first seed. Default: the scenario's own."), "N"},
              {"runs", Text::tr("How many seeds to try. Default: 1."), "N", "1"},
              {"sender",
               fill(Text::tr("Whose retry schedule to use: %1."), listed(sim::RetrySchedule::names())), "NAME"},
              {"shrink", Text::tr("Cut the first failing run down to the fewest events and faults.")},
              {"save", Text::tr("Save that run, or else the first, as a scenario file."), "PATH"},
              {"keep-ledger", Text::tr("Keep a safe run's ledger, to open in the window."), "FILE"},
              jsonOption()},
             simulate}};
}

} // namespace hl::cli
