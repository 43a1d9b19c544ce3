#include "cli/manual_options.h"
#include "cli/output.h"
#include "ledger/ledger.h"
#include "store/entries.h"

namespace hl::cli {

namespace {

Entry existingEntry(Transaction& transaction, EntryId id) {
    if (auto entry = readEntry(transaction.store(), id, transaction.tally().entries))
        return *entry;
    throw Refusal(fill(Text::tr("There is no entry %1."), id));
}

ExitStatus voidCommand(const Arguments& arguments) {
    Ledger ledger(arguments.file());
    const EntryId id = arguments.numberAt(1);
    const Intent intent = intentFrom(arguments, ledger.store());
    const Voided voided =
        ledger.write([&](Transaction& transaction) { return voidEntry(transaction, id, intent); });
    if (arguments.has("json"))
        sayJson(Json::object({{"entry", voided.voidEntry}, {"voids", id}, {"added", voided.isNew}}));
    else
        say(describeVoid(id, voided));
    return Fine;
}

ExitStatus correct(const Arguments& arguments) {
    Ledger ledger(arguments.file());
    const EntryId id = arguments.numberAt(1);
    const Intent intent = intentFrom(arguments, ledger.store());
    const Voided voided = ledger.write([&](Transaction& transaction) {
        const Entry wanted = entryFrom(arguments, Suggestion::like(existingEntry(transaction, id)));
        return correctEntry(transaction, id, wanted.postings, wanted.description, intent);
    });
    say(describeVoid(id, voided));
    return Fine;
}

ExitStatus post(const Arguments& arguments) {
    Ledger ledger(arguments.file());
    Intent intent = intentFrom(arguments, ledger.store());
    const EntryId posted = ledger.write([&](Transaction& transaction) {
        const Suggestion like = arguments.has("like")
                                    ? Suggestion::like(existingEntry(transaction, arguments.number("like")))
                                    : Suggestion();
        intent.effectiveAt = intent.effectiveAt ? intent.effectiveAt : like.effectiveAt;
        return postByHand(transaction, entryFrom(arguments, like), intent);
    });
    say(fill(Text::tr("Posted entry %1."), posted));
    return Fine;
}

} // namespace

Commands manualCommands() {
    return {{"void", "FILE ENTRY", Text::tr("Undo an entry with a new, opposite one"),
             Text::tr("Voiding it twice adds nothing. A void cannot be voided: use \"post --like\"."),
             intentOptions() << jsonOption(), voidCommand},
            {"correct", "FILE ENTRY", Text::tr("Void an entry and post its replacement, together"),
             Text::tr("Give only what changes."), postingOptions(), correct},
            {"post",
             "FILE",
             Text::tr("Post an entry by hand"),
             {},
             postingOptions() << QCommandLineOption("like", Text::tr("Take what is left out from this entry."),
                                                    "ENTRY"),
             post}};
}

} // namespace hl::cli
