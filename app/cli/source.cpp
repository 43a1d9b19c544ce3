#include "cli/output.h"
#include "ledger/decisions.h"
#include "ledger/ledger.h"
#include "ledger/setup.h"
#include "senders/data_file.h"
#include "senders/sender.h"
#include "store/settings.h"

namespace hl::cli {

namespace {

// Every kind's options, each once, saying which kinds have it.
QList<QCommandLineOption> kindOptions() {
    QMap<QString, std::pair<QStringList, QString>> byName;
    for (const QString& kind : senderKinds())
        for (const SourceOption& option : senderOf(kind).options())
            byName[option.name] = {byName[option.name].first << kind, option.description};
    QList<QCommandLineOption> options;
    for (auto option = byName.begin(); option != byName.end(); ++option)
        options << QCommandLineOption(option.key(), fill("(%1) %2", option->first.join(", "), option->second),
                                      "VALUE");
    return options;
}

Source changed(Source source, const Arguments& arguments, bool mustSaySigning) {
    const int signings = int(arguments.has("unsigned")) + int(arguments.has("secret-env"));
    if (signings > 1 || (signings == 0 && mustSaySigning))
        throw BadInput(Text::tr("Give either --secret-env VAR or --unsigned."));
    if (signings == 1) {
        source.isSigned = arguments.has("secret-env");
        source.secretVariables = arguments.texts("secret-env");
    }
    for (const QCommandLineOption& option : kindOptions())
        if (const QString name = option.names().front(); arguments.has(name))
            source.options[name] = arguments.text(name);
    source.accounts.insert(Source::parseAccounts(arguments.texts("account")));
    if (arguments.has("mapping"))
        source.mapping = DataField::contentsOf(arguments.text("mapping"));
    if (arguments.has("mapping") && source.mapping.isEmpty())
        throw BadInput(fill(Text::tr("%1 is empty."), arguments.text("mapping")));
    return source;
}

ExitStatus sourceAdd(const Arguments& arguments) {
    const Source source =
        changed({arguments.positional(1), arguments.required("kind").toLower()}, arguments, true);
    Ledger(arguments.file()).write([&](Transaction& transaction) { addSource(transaction, source); });
    say(fill(Text::tr("Added %1. It is received at /hooks/%1."), source.name));
    return Fine;
}

ExitStatus sourceSet(const Arguments& arguments) {
    Ledger(arguments.file()).write([&](Transaction& transaction) {
        changeSource(transaction,
                     changed(sourceNamed(transaction.store(), arguments.positional(1)), arguments, false));
    });
    say(fill(Text::tr("Changed %1, for events from now on."), arguments.positional(1)));
    return Fine;
}

ExitStatus sourceRerun(const Arguments& arguments) {
    say(Ledger(arguments.file()).write([&](Transaction& transaction) {
        return rerunSource(transaction, arguments.positional(1), arguments.text("by")).summary();
    }));
    return Fine;
}

ExitStatus sourceList(const Arguments& arguments) {
    Store store(arguments.file(), Access::Read);
    Table table{{{Text::tr("Source")},
                 {Text::tr("Kind")},
                 {Text::tr("Since")},
                 {Text::tr("Secret")},
                 {Text::tr("Settings")}},
                {}};
    for (const Source& current : readSources(store)) {
        const std::vector<SourceVersion> versions = sourceHistory(store, current.name);
        for (const auto& [source, position, since] :
             std::span(versions).last(arguments.has("history") ? versions.size() : 1)) {
            const QString secret = source.secretVariables.isEmpty() ? Text::tr("kept by the window")
                                                                    : u'$' + source.secretVariables.join(", $");
            QStringList settings = source.accountPairs();
            for (auto option = source.options.begin(); option != source.options.end(); ++option)
                settings << option.key() + u'=' + option.value();
            if (!source.mapping.isEmpty())
                settings << asText(source.mapping).simplified();
            if (arguments.has("json"))
                sayJson(Json::object({{"source", source.name},
                                      {"kind", source.kind},
                                      {"since", since},
                                      {"signed", source.isSigned},
                                      {"secret_env", Json::array(source.secretVariables)},
                                      {"settings", Json::array(settings)}}));
            else
                table.rows.push_back({0,
                                      {source.name, source.kind, since,
                                       source.isSigned ? secret : Text::tr("unsigned"), settings.join("; ")}});
        }
    }
    sayTable(table, store.zone());
    return Fine;
}

} // namespace

Commands sourceCommands() {
    const QList<QCommandLineOption> settings =
        QList<QCommandLineOption>{
            {"secret-env",
             Text::tr(
                 "The environment variable that holds the signing secret. Repeat it while you roll a secret."),
             "VAR"},
            {"unsigned", Text::tr("Check no signature. Only programs on this machine can then post.")},
            {"account",
             Text::tr("Book to another account from now on, as in Income:Sales=Revenue:Web. Repeat it."),
             "USUAL=OWN"},
            {"mapping", Text::tr("(custom) The file that says how to read its events."), "PATH"}} +
        kindOptions();
    const QCommandLineOption kind("kind", fill(Text::tr("One of: %1."), senderKinds().join(", ")), "KIND");
    return {{"source add", "FILE NAME", Text::tr("Add a sender, received at /hooks/NAME"),
             Text::tr("The ledger stores the variable's name, never the secret."), QList{kind} + settings,
             sourceAdd},
            {"source set", "FILE NAME", Text::tr("Change a source's secrets, accounts or mapping"),
             Text::tr("Give only what changes."), settings, sourceSet},
            {"source rerun",
             "FILE NAME",
             Text::tr("Run a source's held and unmapped events again"),
             Text::tr("What they book is recorded now."),
             {byOption()},
             sourceRerun},
            {"source list",
             "FILE",
             Text::tr("List the sources"),
             {},
             {{"history", Text::tr("Every change, with its time.")}, jsonOption()},
             sourceList}};
}

} // namespace hl::cli
