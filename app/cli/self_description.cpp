#include "cli/self_description.h"

#include "evidence/export.h"
#include "probe/plan.h"
#include "senders/sender.h"

namespace hl::cli {

namespace {
QString roff(QString text) {
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq");
}

template <class Enum>
QStringList wordsOf() {
    const auto names = namesOf(Enum());
    return {names.begin(), names.end()};
}

QStringList valuesOf(const QString& option) {
    const QMap<QString, QStringList> values{{"--kind", senderKinds()},
                                            {"--report", reportNames()},
                                            {"--format", wordsOf<ExportFormat>()},
                                            {"--handler", wordsOf<sim::HandlerKind>()},
                                            {"--check", wordsOf<probe::Check>()},
                                            {"--date-order", {"dmy", "mdy"}}};
    return values.value(option);
}
} // namespace

QString manPage(const Commands& commands) {
    QString page =
        ".TH HOOKLEDGER\\-CLI 1 \"\" \"Hookledger " HOOKLEDGER_VERSION "\"\n"
        ".SH NAME\nhookledger\\-cli \\- book each webhook once, and show what was believed at any moment\n"
        ".SH SYNOPSIS\n.B hookledger\\-cli\n.I command\n.RI [ file ]\n.RI [ options ]\n.SH COMMANDS\n";
    for (const Command& command : commands) {
        page += fill(".SS %1\n%2\n", roff(command.name + u' ' + command.operands),
                     roff(command.summary + ". " + command.details));
        for (const QCommandLineOption& option : command.options)
            page += fill(".TP\n\\fB%1\\fR \\fI%2\\fR\n%3\n", roff("--" + option.names().back()),
                         roff(option.valueName()), roff(option.description()));
    }
    return page + ".SH EXIT STATUS\n0 fine; 1 a check found something, or the request was refused; 2 bad usage "
                  "or unreadable input.\n"
                  ".SH SEE ALSO\n.BR hookledger (1),\nwhose Help menu has the whole manual.";
}

QStringList completionsAfter(const Commands& commands, const QStringList& words) {
    QStringList found;
    const Command* chosen = nullptr;
    for (const Command& command : commands) {
        const QStringList name = command.name.split(u' ');
        if (name.size() > words.size() && name.first(words.size()) == words)
            found << name[words.size()];
        else if (words.mid(0, name.size()) == name && (chosen == nullptr || name.size() > 1))
            chosen = &command;
    }
    found.removeDuplicates();
    if (chosen == nullptr)
        return found;
    for (const QCommandLineOption& option : chosen->options) {
        const QString name = "--" + option.names().back();
        if (words.back() == name && !option.valueName().isEmpty())
            return valuesOf(name);
        found << name;
    }
    return chosen->name == "report" && words.size() == 2 ? found + reportNames() : found;
}

} // namespace hl::cli
