#include "reports/statement.h"
#include "cli/output.h"
#include "reports/balances.h"

namespace hl::cli {

namespace {

ExitStatus statement(const Arguments& arguments) {
    Store store(arguments.file(), Access::Read);
    const Moment moment = arguments.moment(store);
    StatementSpan span{accountNamed(store, arguments.positional(1), arguments.text("currency"))};
    span.through = arguments.effectiveThrough(store);
    if (const auto day = arguments.time(store, "from"))
        span.from = store.zone().startOf(store.zone().date(*day));
    const Statement result = statementOf(store, span, moment.tally.entries);

    say(describeMoment(moment, span.through, store.zone()));
    say(fill(Text::tr("%1, opening balance %2"), span.account.name, result.opening.withCode()));
    say();
    constexpr qint64 pageSize = 2000;
    TablePrinter printer(statementColumns(), store.zone());
    const IdList numbers(std::ssize(result.items));
    for (qint64 first = 0; first < numbers.size(); first += pageSize)
        printer.print(statementRows(store, result, numbers.slice(first, pageSize), moment.tally.entries));
    say();
    say(fill(Text::tr("Closing balance %1"),
             statementEnds(store, span, moment.tally.entries).second.withCode()));
    return Fine;
}

} // namespace

Commands statementCommands() {
    return {{"statement",
             "FILE ACCOUNT",
             Text::tr("Show one account with a running balance"),
             {},
             {{"currency", Text::tr("Needed when the account holds several."), "CODE"},
              {"from", Text::tr("The first day. Anything earlier makes the opening balance."), "DATE"},
              knownAtOption(),
              effectiveThroughOption()},
             statement}};
}

} // namespace hl::cli
