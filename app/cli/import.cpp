#include "intake/import.h"
#include "cli/output.h"

namespace hl::cli {

namespace {

LogFormat formatFrom(const Arguments& arguments) {
    LogFormat format;
    for (const QString& pair : arguments.texts("column")) {
        const QString role = pair.section(u'=', 0, 0);
        if (std::ranges::count(LogFormat::roles, role) == 0 || !pair.contains(u'='))
            throw BadInput(Text::tr("--column takes received_at=NAME, headers=NAME or body=NAME."));
        format.columns[role] = pair.section(u'=', 1);
    }
    if (arguments.has("input-zone"))
        format.zone = Zone(arguments.text("input-zone"));
    if (arguments.has("date-order")) {
        if (arguments.text("date-order") != "dmy" && arguments.text("date-order") != "mdy")
            throw BadInput(Text::tr("--date-order takes dmy or mdy."));
        format.isDayFirst = arguments.text("date-order") == "dmy";
    }
    return format;
}

ExitStatus importCommand(const Arguments& arguments) {
    if (arguments.has("as-received") && arguments.has("as-now"))
        throw BadInput(Text::tr("Give --as-received or --as-now, not both."));
    const ImportMode unlessReceived = arguments.has("as-now") ? ImportMode::AsNow : ImportMode::Unsaid;
    const ImportPlan plan{arguments.positional(1), arguments.required("source"),
                          arguments.has("as-received") ? ImportMode::AsReceived : unlessReceived,
                          formatFrom(arguments), arguments.has("publish")};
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
    return {{"import",
             "FILE INPUT",
             Text::tr("Book events, or another system's log of deliveries, from a file"),
             Text::tr("INPUT is JSON Lines, a JSON array, a provider's list reply, or CSV. Importing it again "
                      "adds nothing."),
             {{"source", Text::tr("The source that the events are from. Required."), "NAME"},
              {"as-received",
               Text::tr("Record each logged delivery at the time it was received. For a new ledger.")},
              {"as-now", Text::tr("Record logged deliveries now.")},
              {"input-zone", Text::tr("The zone of logged times that have no offset."), "ZONE"},
              {"date-order", Text::tr("dmy or mdy, for dates such as 03/04/2027."), "ORDER"},
              {"column",
               Text::tr("What the file calls received_at, headers or body, as in body=payload. Repeat it."),
               "ROLE=NAME"},
              {"publish",
               Text::tr("Write a message for each entry. Subscribers usually heard of history long ago.")},
              jsonOption()},
             importCommand}};
}

} // namespace hl::cli
