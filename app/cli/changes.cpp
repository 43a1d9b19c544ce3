#include "reports/changes.h"
#include "cli/output.h"
#include "reports/balances.h"

namespace hl::cli {

namespace {
ExitStatus changes(const Arguments& arguments) {
    Store store(arguments.file(), Access::Read);
    (void)arguments.required("from");
    const Moment from = arguments.moment(store, "from");
    const Moment to = arguments.moment(store, "to");
    const std::vector<Change> found = changesBetween(store, from, to, arguments.effectiveThrough(store));
    if (arguments.has("json")) {
        sayJson(changesJson(found, from, to));
        return Fine;
    }
    const Zone& zone = store.zone();
    say(fill(Text::tr("From %1 (last entry %2) to %3 (last entry %4), %5"), zone.format(from.knownAt),
             from.tally.entries, zone.format(to.knownAt), to.tally.entries, zone.name()));
    if (to.reconstructed)
        say(describeReconstruction(*to.reconstructed, zone));
    say(found.empty() ? Text::tr("Nothing changed.") : QString());
    sayTable(changesTable(found), zone);
    return Fine;
}
} // namespace

Commands changesCommands() {
    return {{"changes",
             "FILE",
             Text::tr("Explain why balances differ between two moments"),
             Text::tr("Each difference is split into new activity, late arrivals and voids."),
             {{"from", Text::tr("The earlier known-at time."), "T"},
              {"to", Text::tr("The later known-at time. Default: now."), "T"},
              effectiveThroughOption(),
              jsonOption()},
             changes}};
}

} // namespace hl::cli
