#include "cli/output.h"
#include "reports/balances.h"

namespace hl::cli {

namespace {
ExitStatus balance(const Arguments& arguments) {
    Store store(arguments.file(), Access::Read);
    const Moment moment = arguments.moment(store);
    const Instant through = arguments.effectiveThrough(store);
    const std::vector<Posting> balances = balancesAt(store, moment, through);
    if (arguments.has("json")) {
        sayJson(balanceJson(balances, moment, through));
        return Fine;
    }
    say(describeMoment(moment, through, store.zone()));
    if (!balances.empty()) {
        say();
        sayTable(balanceTable(balances), store.zone());
        say();
        say(fill(Text::tr("Chain head %1"), moment.hash.toHex()));
    }
    return Fine;
}
} // namespace

Commands balanceCommands() {
    return {{"balance",
             "FILE",
             Text::tr("Show every account's balance, now or at any past moment"),
             {},
             {knownAtOption(), effectiveThroughOption(), jsonOption()},
             balance}};
}

} // namespace hl::cli
