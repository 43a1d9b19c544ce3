#include "intake/import.h"
#include "cli/file_options.h"
#include "cli/output.h"

namespace hl::cli {

namespace {

ExitStatus importCommand(const Arguments& arguments) {
    if (arguments.has("as-received") && arguments.has("as-now"))
        throw BadInput(Text::tr("Give --as-received or --as-now, not both."));
    const ImportMode unlessReceived = arguments.has("as-now") ? ImportMode::AsNow : ImportMode::Unsaid;
    const ImportPlan plan{arguments.positional(1), arguments.required("source"),
                          arguments.has("as-received") ? ImportMode::AsReceived : unlessReceived,
                          fileHintsFrom(arguments, logRoles), arguments.has("publish")};
    auto nextReport = std::chrono::steady_clock::now() + std::chrono::seconds(5);
    const ImportResult result = importFile(arguments.file(), plan, warn, [&](qint64 done, qint64 total) {
        if (std::chrono::steady_clock::now() < nextReport)
            return;
        nextReport += std::chrono::seconds(5);
        warn(fill(Text::tr("Importing: %1%"), done * 100 / total));
    });
    if (result.counts == ImportResult().counts)
        warn(fill(Text::tr("%1 has no records."), plan.input));
    if (arguments.has("json"))
        sayJson(result.json());
    else
        say(result.summary());
    return result.rejected() == 0 ? Fine : FoundSomething;
}

} // namespace

Commands importCommands() {
    return {{"import", "FILE INPUT",
             Text::tr("Book events, or another system's log of deliveries, from a file"),
             Text::tr("INPUT is JSON Lines, a JSON array, a provider's list reply, or CSV. Importing it again "
                      "adds nothing."),
             QList<QCommandLineOption>{
                 {"source", Text::tr("The source that the events are from. Required."), "NAME"},
                 {"as-received",
                  Text::tr("Record each logged delivery at the time it was received. For a new ledger.")},
                 {"as-now", Text::tr("Record logged deliveries now.")},
                 {"publish",
                  Text::tr("Write a message for each entry. Subscribers usually heard of history long ago.")},
                 jsonOption()} +
                 fileHintOptions("body=payload"),
             importCommand}};
}

} // namespace hl::cli
