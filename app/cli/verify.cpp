#include "reports/verify.h"
#include "cli/output.h"
#include "evidence/pack.h"

namespace hl::cli {

namespace {
Verification verifyPath(const QString& path, const QByteArray& head) {
    if (isPack(path))
        return verifyPack(path, head);
    Store store(path, Access::Read);
    return verify(store, head);
}

ExitStatus verifyCommand(const Arguments& arguments) {
    const QByteArray head = typedHash(arguments.has("head") ? arguments.required("head") : QString());
    const Verification result = verifyPath(arguments.file(), head);
    if (arguments.has("json"))
        sayJson(result.json());
    else
        std::ranges::for_each(result.summary(), say);
    return result.isOk() ? Fine : FoundSomething;
}
} // namespace

Commands verifyCommands() {
    return {{"verify",
             "FILE",
             Text::tr("Check that nothing was changed or removed"),
             Text::tr("FILE is a ledger or an evidence folder. Keep the head it prints somewhere else; --head "
                      "then proves that history was not rewritten."),
             {{"head",
               Text::tr(
                   "Also check that this earlier head is still in the chain. For a pack, its manifest's hash."),
               "HASH"},
              jsonOption()},
             verifyCommand}};
}

} // namespace hl::cli
