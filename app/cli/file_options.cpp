#include "cli/file_options.h"

#include "domain/text.h"

namespace hl::cli {

QList<QCommandLineOption> fileHintOptions(const QString& columnExample) {
    return {{"input-zone", Text::tr("The zone of the file's times that have no offset."), "ZONE"},
            {"date-order", Text::tr("dmy or mdy, for dates such as 03/04/2027."), "ORDER"},
            {"column", fill(Text::tr("What the file calls a column, as in %1. Repeat it."), columnExample),
             "ROLE=NAME"}};
}

FileHints fileHintsFrom(const Arguments& arguments, std::span<const char* const> roles) {
    const QStringList known(roles.begin(), roles.end());
    FileHints hints;
    for (const QString& pair : arguments.texts("column")) {
        const QString role = pair.section(u'=', 0, 0);
        if (!known.contains(role) || !pair.contains(u'='))
            throw BadInput(
                fill(Text::tr("--column takes ROLE=NAME, and the roles are: %1."), known.join(", ")));
        hints.columns[role] = pair.section(u'=', 1);
    }
    if (arguments.has("input-zone"))
        hints.times.zone = Zone(arguments.text("input-zone"));
    if (arguments.has("date-order")) {
        if (arguments.text("date-order") != "dmy" && arguments.text("date-order") != "mdy")
            throw BadInput(Text::tr("--date-order takes dmy or mdy."));
        hints.times.isDayFirst = arguments.text("date-order") == "dmy";
    }
    return hints;
}

} // namespace hl::cli
