#include "cli/manual_options.h"
#include "cli/output.h"
#include "ledger/decisions.h"
#include "ledger/ledger.h"
#include "reports/attention_report.h"
#include "reports/balances.h"

namespace hl::cli {

namespace {

ExitStatus attention(const Arguments& arguments) {
    Store store(arguments.file(), Access::Read);
    const Moment moment = arguments.moment(store);
    const IdList ids =
        arguments.has("all") ? IdList(moment.tally.concerns) : IdList(openConcerns(store, moment));
    return sayList(
        arguments, store, describeMoment(moment, endOfTime, store.zone()), ids, attentionColumns(),
        [&](const std::vector<qint64>& page) { return readConcerns(store, page, moment.position); },
        attentionRow, attentionJson);
}

ExitStatus attentionRetry(const Arguments& arguments) {
    Ledger(arguments.file()).write([&](Transaction& transaction) {
        retryConcern(transaction, arguments.numberAt(1), arguments.text("by"));
    });
    say(fill(Text::tr("Item %1 was retried, and no longer needs attention."), arguments.numberAt(1)));
    return Fine;
}

ExitStatus attentionPost(const Arguments& arguments) {
    const EntryId posted = Ledger(arguments.file()).write([&](Transaction& transaction) {
        Store& store = transaction.store();
        const auto items = readConcerns(store, std::array{arguments.numberAt(1)}, 0);
        const Suggestion start =
            items.empty() || items[0].delivery == 0 ? Suggestion() : suggestionFor(store, items[0].delivery);
        return postForConcern(transaction, arguments.numberAt(1), entryFrom(arguments, start),
                              intentFrom(arguments, transaction.store()));
    });
    say(fill(Text::tr("Item %1 is settled by entry %2."), arguments.numberAt(1), posted));
    return Fine;
}

ExitStatus attentionDismiss(const Arguments& arguments) {
    Ledger(arguments.file()).write([&](Transaction& transaction) {
        dismissConcern(transaction, arguments.numberAt(1),
                       {arguments.text("by"), arguments.required("reason"), {}});
    });
    say(fill(Text::tr("Item %1 is dismissed."), arguments.numberAt(1)));
    return Fine;
}

} // namespace

Commands attentionCommands() {
    return {{"attention",
             "FILE",
             Text::tr("List what needs a person"),
             Text::tr("Held events, mismatches, waiting voids, unbooked payments and dead messages."),
             {{"all", Text::tr("Include the items that have been decided.")},
              knownAtOption(),
              lastOption(),
              jsonOption()},
             attention},
            {"attention retry",
             "FILE ITEM",
             Text::tr("Run an item's event or message again"),
             {},
             {byOption()},
             attentionRetry},
            {"attention post",
             "FILE ITEM",
             Text::tr("Settle an item with an entry by hand"),
             {},
             postingOptions(),
             attentionPost},
            {"attention dismiss",
             "FILE ITEM",
             Text::tr("Close an item with a note"),
             {},
             {{QStringList{"reason", "note"}, Text::tr("Why. Required."), "TEXT"}, byOption()},
             attentionDismiss}};
}

} // namespace hl::cli
