#include "cli/output.h"
#include "ledger/closing.h"
#include "ledger/ledger.h"
#include "reconcile/close_warnings.h"
#include "reports/period.h"

namespace hl::cli {

namespace {
ExitStatus closeCommand(const Arguments& arguments) {
    Store store(arguments.file(), Access::Read);
    const Zone& zone = store.zone();
    if (!arguments.has("month"))
        (void)arguments.required("through");
    const QDate lastDay = zone.date(arguments.has("month") ? monthNamed(arguments.text("month"), zone).second
                                                           : arguments.moment(store, "through").knownAt);
    const QStringList warnings = warningsBeforeClosing(store, lastDay, momentAt(store, Latest{}, systemNow()));
    for (const QString& warning : warnings)
        warn(fill(Text::tr("Warning: %1"), warning));
    if (arguments.has("dry-run"))
        return warnings.isEmpty() ? Fine : FoundSomething;
    const Close close = Ledger(arguments.file()).write([&](Transaction& transaction) {
        return closePeriod(transaction, lastDay, arguments.text("by"), warnings);
    });
    if (arguments.has("json")) {
        sayJson(Json::object({{"through", close.through},
                              {"recorded_at", close.at},
                              {"by", close.person},
                              {"last_entry", close.lastEntry},
                              {"head", close.head.toHex()},
                              {"warnings", Json::array(warnings)}}));
    } else {
        say(describeClose(close, zone));
        say(fill(Text::tr("Chain head %1"), close.head.toHex()));
    }
    return Fine;
}

ExitStatus reopenCommand(const Arguments& arguments) {
    Ledger ledger(arguments.file());
    const Close reopening = ledger.write([&](Transaction& transaction) {
        return reopenPeriod(transaction, arguments.text("by"), arguments.required("reason"));
    });
    say(describeClose(reopening, ledger.store().zone()));
    return Fine;
}
} // namespace

Commands closeCommands() {
    return {{"close",
             "FILE",
             Text::tr("Close the books through a day"),
             Text::tr(
                 "Nobody can then post or void in that period. A late webhook is still accepted, and flagged."),
             {{"through", Text::tr("The period's last day."), "DATE"},
              {"month", Text::tr("Instead, a month: 2026-12."), "MONTH"},
              {"dry-run", Text::tr("Only give the warnings, and exit 1 if there are any.")},
              byOption(),
              jsonOption()},
             closeCommand},
            {"reopen",
             "FILE",
             Text::tr("Reopen the latest closed period"),
             Text::tr("The close stays on record."),
             {{"reason", Text::tr("Why. Required."), "TEXT"}, byOption()},
             reopenCommand}};
}

} // namespace hl::cli
