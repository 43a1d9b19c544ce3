#include "cli/output.h"
#include "ledger/ledger.h"
#include "ledger/setup.h"
#include "senders/sender.h"
#include "store/settings.h"

namespace hl::cli {

namespace {

Source sourceFrom(const Arguments& arguments, const QString& kind) {
    if (arguments.has("unsigned") == arguments.has("secret-env"))
        throw BadInput(Text::tr("Give either --secret-env VAR or --unsigned."));
    return {arguments.positional(1), kind, !arguments.has("unsigned"), arguments.texts("secret-env")};
}

ExitStatus sourceAdd(const Arguments& arguments) {
    const Source source = sourceFrom(arguments, arguments.required("kind").toLower());
    Ledger(arguments.file()).write([&](Transaction& transaction) { addSource(transaction, source); });
    say(fill(Text::tr("Added %1. It is received at /hooks/%1."), source.name));
    return Fine;
}

ExitStatus sourceSet(const Arguments& arguments) {
    Ledger(arguments.file()).write([&](Transaction& transaction) {
        changeSource(transaction,
                     sourceFrom(arguments, sourceNamed(transaction.store(), arguments.positional(1)).kind));
    });
    say(fill(Text::tr("Changed %1."), arguments.positional(1)));
    return Fine;
}

ExitStatus sourceList(const Arguments& arguments) {
    Store store(arguments.file(), Access::Read);
    Table table{{{Text::tr("Source")}, {Text::tr("Kind")}, {Text::tr("Path")}, {Text::tr("Secret")}}, {}};
    for (const Source& source : readSources(store)) {
        const QString secret = source.secretVariables.isEmpty() ? Text::tr("kept by the window")
                                                                : u'$' + source.secretVariables.join(", $");
        if (arguments.has("json"))
            sayJson(Json::object({{"source", source.name},
                                  {"kind", source.kind},
                                  {"signed", source.isSigned},
                                  {"secret_env", Json::array(source.secretVariables)}}));
        else
            table.rows.push_back({0,
                                  {source.name, source.kind, "/hooks/" + source.name,
                                   source.isSigned ? secret : Text::tr("unsigned")}});
    }
    sayTable(table, store.zone());
    return Fine;
}

} // namespace

Commands sourceCommands() {
    const QList<QCommandLineOption> signing{
        {"secret-env",
         Text::tr("The environment variable that holds the signing secret. Repeat it while you roll a secret."),
         "VAR"},
        {"unsigned", Text::tr("Check no signature. Only programs on this machine can then post.")}};
    const QCommandLineOption kind("kind", fill(Text::tr("One of: %1."), senderKinds().join(", ")), "KIND");
    return {{"source add", "FILE NAME", Text::tr("Add a sender, received at /hooks/NAME"),
             Text::tr("The ledger stores the variable's name, never the secret."), QList{kind} + signing,
             sourceAdd},
            {"source set",
             "FILE NAME",
             Text::tr("Change where a source's secrets come from"),
             {},
             signing,
             sourceSet},
            {"source list", "FILE", Text::tr("List the sources"), {}, {jsonOption()}, sourceList}};
}

} // namespace hl::cli
