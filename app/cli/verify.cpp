#include "reports/verify.h"
#include "cli/output.h"

namespace hl::cli {

namespace {
ExitStatus verifyCommand(const Arguments& arguments) {
    const QByteArray hex = arguments.text("head").trimmed().toLower().toLatin1();
    const QByteArray head = QByteArray::fromHex(hex);
    if (arguments.has("head") && (head.size() != 32 || head.toHex() != hex))
        throw BadInput(Text::tr("--head takes 64 hexadecimal digits, as verify and balance print them."));
    Store store(arguments.file(), Access::Read);
    const Verification result = verify(store, head);
    if (arguments.has("json")) {
        sayJson(result.json());
    } else {
        for (const QString& problem : result.problems)
            say(problem);
        say(result.isOk()
                ? fill(Text::tr("OK. Every record matches its hash, and every entry balances. Entries: %1."),
                       grouped(result.entries))
                : Text::tr("FAILED. Keep this file as evidence, and restore a backup."));
        say(fill(Text::tr("Chain head %1"), result.head.toHex()));
    }
    return result.isOk() ? Fine : FoundSomething;
}
} // namespace

Commands verifyCommands() {
    return {
        {"verify",
         "FILE",
         Text::tr("Check that nothing was changed or removed"),
         Text::tr("Keep the head it prints somewhere else; --head then proves that history was not rewritten."),
         {{"head", Text::tr("Also check that this earlier head is still in the chain."), "HASH"}, jsonOption()},
         verifyCommand}};
}

} // namespace hl::cli
