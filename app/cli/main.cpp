#include "cli/output.h"
#include "cli/self_description.h"

#include <cstdio>

#include <QGuiApplication>
#include <QLoggingCategory>

namespace hl::cli {

namespace {

Commands allCommands() {
    Commands all;
    for (const auto family :
         {demoCommands,       initCommands,    sourceCommands,    serveCommands,   importCommands,
          balanceCommands,    journalCommands, statementCommands, changesCommands, traceCommands,
          deliveriesCommands, outboxCommands,  attentionCommands, manualCommands,  replayCommands,
          reconcileCommands,  closeCommands,   reportCommands,    verifyCommands,  backupCommands,
          simulateCommands,   probeCommands})
        std::ranges::move(family(), std::back_inserter(all));
    return all;
}

QString overview(const Commands& commands) {
    QString text = Text::tr("Hookledger books each webhook once, and shows what was believed at any moment.\n\n"
                            "Usage: hookledger-cli COMMAND [FILE] [options]\n\n");
    for (const Command& command : commands)
        text += "  " + command.name.leftJustified(19) + command.summary + u'\n';
    return text + Text::tr("\nStart with \"hookledger-cli demo\". Each command has its own --help.\n"
                           "Exit status: 0 fine; 1 a check found something, or the request was refused; 2 bad "
                           "usage or input.");
}

// Fonts take a while to start, and most commands do without.
std::unique_ptr<QCoreApplication> startQt(char** program, bool withFonts) {
    static int count = 1; // Qt is given none of the arguments, since it would take some for its own.
    if (!withFonts)
        return std::make_unique<QCoreApplication>(count, program);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    QLoggingCategory::setFilterRules("*.warning=false");
    return std::make_unique<QGuiApplication>(count, program);
}

ExitStatus runCommand(char** program, const Command& command, const QStringList& words) {
    const QString usage = fill("hookledger-cli %1 %2", command.name, command.operands);
    QCommandLineParser parser;
    parser.addOptions(command.options);
    parser.addOption({{"h", "help"}, Text::tr("Show this help.")});
    if (!parser.parse(QStringList{"hookledger-cli"} + words))
        throw BadInput(
            fill(Text::tr("%1 See \"hookledger-cli %2 --help\"."), parser.errorText(), command.name));
    const std::unique_ptr<QCoreApplication> application = startQt(program, command.needsFonts);
    if (parser.isSet("help")) {
        sayVerbatim(fill(Text::tr("Usage: %1 [options]\n\n%2. %3\n%4"), usage, command.summary, command.details,
                         parser.helpText().section(u'\n', 1))
                        .trimmed());
        return Fine;
    }
    const qsizetype most = command.operands.split(u' ', Qt::SkipEmptyParts).size();
    const qsizetype given = parser.positionalArguments().size();
    if (given > most || given < most - command.operands.count(u'['))
        throw BadInput(
            fill(Text::tr("Usage: %1 [options]. Put quotes around a value that has spaces."), usage));
    return command.run(Arguments(parser));
}

ExitStatus dispatch(char** program, QStringList words) {
    const Commands commands = allCommands();
    if (words.value(0) == "help" && words.size() > 1)
        words = words.sliced(1) << "--help";
    for (const qsizetype length : {2, 1})
        for (const Command& command : commands)
            if (words.size() >= length && command.name == words.first(length).join(u' '))
                return runCommand(program, command, words.sliced(length));

    if (words.value(0) == "--version") {
        say("Hookledger " HOOKLEDGER_VERSION);
        return Fine;
    }
    if (words.value(0) == "--man" || words.value(0) == "--complete") {
        sayVerbatim(words.front() == "--man" ? manPage(commands)
                                             : completionsAfter(commands, words.sliced(1)).join(u'\n'));
        return Fine;
    }
    const QStringList help{"help", "--help", "-h"};
    Commands family = commands;
    std::erase_if(family,
                  [&](const Command& command) { return !command.name.startsWith(words.value(0) + u' '); });
    if (!family.empty()) {
        sayVerbatim(overview(family));
        return help.contains(words.back()) ? Fine : BadUsage;
    }
    if (!words.isEmpty() && !help.contains(words.front()))
        throw BadInput(fill(Text::tr("There is no command \"%1\". See \"hookledger-cli --help\"."),
                            shortened(words.front())));
    sayVerbatim(overview(commands));
    return words.isEmpty() ? BadUsage : Fine;
}

} // namespace

} // namespace hl::cli

int main(int argc, char** argv) {
    using namespace hl;
    qputenv("QT_NO_GLIB", "1"); // Qt's own event loop is faster with many sockets.
    QStringList words;
    for (const char* word : std::span(argv, size_t(argc)).subspan(1))
        words << QString::fromLocal8Bit(word);
    try {
        const cli::ExitStatus status = cli::dispatch(argv, words);
        if (std::fflush(stdout) != 0)
            throw Failure(Text::tr("Cannot write to standard output."));
        return status;
    } catch (const std::exception& error) {
        (void)std::fprintf(stderr, "hookledger-cli: %s\n",
                           printable(asText(error.what())).toUtf8().constData());
        const auto* database = dynamic_cast<const DatabaseFailure*>(&error);
        const bool isUnreadable =
            database != nullptr ? database->isDamage() : dynamic_cast<const BadInput*>(&error) != nullptr;
        return isUnreadable ? cli::BadUsage : cli::FoundSomething;
    }
}
