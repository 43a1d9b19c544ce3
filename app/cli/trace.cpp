#include "reports/trace.h"
#include "cli/output.h"
#include "reports/balances.h"

namespace hl::cli {

namespace {
ExitStatus trace(const Arguments& arguments) {
    Store store(arguments.file(), Access::Read);
    const Trace found = traceOf(store, {Link::Kind::Entry, arguments.numberAt(1)}, arguments.moment(store));
    if (!found.entry)
        throw Refusal(fill(Text::tr("There is no entry %1."), arguments.numberAt(1)));
    say(fill("%1, %2: %3", found.title, found.badge.word, found.summary));
    say(describeMoment(arguments.moment(store), endOfTime, store.zone()));
    say();
    Table table{{{store.zone().name(), Column::Kind::Time}, {Text::tr("What happened")}, {Text::tr("Detail")}},
                {}};
    for (const TraceStep& step : found.steps)
        table.rows.push_back(
            {0, {step.at, step.isLater ? fill(Text::tr("(later) %1"), step.title) : step.title, step.detail}});
    sayTable(table, store.zone());
    return Fine;
}
} // namespace

Commands traceCommands() {
    return {{"trace",
             "FILE ENTRY",
             Text::tr("Follow an entry from its request to its void and message"),
             {},
             {knownAtOption()},
             trace}};
}

} // namespace hl::cli
