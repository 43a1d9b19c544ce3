#include "cli/output.h"
#include "ledger/setup.h"

namespace hl::cli {

namespace {
ExitStatus init(const Arguments& arguments) {
    const Zone zone = arguments.has("zone") ? Zone(arguments.text("zone")) : Zone::ofMachine();
    createLedger(arguments.file(), zone);
    say(fill(Text::tr("Created %1. Its days end at midnight in %2."), arguments.file(), zone.name()));
    return Fine;
}
} // namespace

Commands initCommands() {
    return {{"init",
             "FILE",
             Text::tr("Create an empty ledger"),
             Text::tr("An existing file is never overwritten."),
             {{"zone", Text::tr("The ledger's time zone, such as Europe/Berlin. Default: this machine's."),
               "ZONE"}},
             init}};
}

} // namespace hl::cli
