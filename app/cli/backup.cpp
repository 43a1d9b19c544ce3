#include "cli/output.h"

namespace hl::cli {

namespace {
ExitStatus backup(const Arguments& arguments) {
    Store(arguments.file(), Access::Read).copyTo(arguments.positional(1));
    Store copy(arguments.positional(1), Access::ReadOnly);
    const Record last = lastRecord(copy);
    say(fill(Text::tr("Saved %1, up to entry %2."), arguments.positional(1), last.tally.entries));
    say(fill(Text::tr("Chain head %1"), last.hash.toHex()));
    return Fine;
}
} // namespace

Commands backupCommands() {
    return {{"backup",
             "FILE COPY",
             Text::tr("Save one consistent file, even while webhooks arrive"),
             Text::tr("Copying a ledger that is in use with cp can lose its newest entries."),
             {},
             backup}};
}

} // namespace hl::cli
