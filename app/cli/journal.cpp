#include "cli/output.h"
#include "reports/balances.h"
#include "reports/journal_report.h"
#include "store/entries.h"

namespace hl::cli {

namespace {
ExitStatus journal(const Arguments& arguments) {
    Store store(arguments.file(), Access::Read);
    const Moment moment = arguments.moment(store);
    const EntryId last = moment.tally.entries;
    const JournalFilter filter{.text = arguments.text("search"),
                               .account = arguments.text("account"),
                               .source = arguments.text("source"),
                               .amount = arguments.text("amount"),
                               .effectiveThrough = arguments.effectiveThrough(store)};
    IdList ids = findInJournal(store, filter, {}, last).ids;
    if (arguments.has("voided"))
        ids = filterVoided(store, ids, last, true);
    return sayList(
        arguments, store, describeMoment(moment, filter.effectiveThrough, store.zone()), ids, journalColumns(),
        [&](const std::vector<qint64>& page) { return readEntries(store, page, last); }, journalRow,
        journalJson);
}
} // namespace

Commands journalCommands() {
    return {
        {"journal",
         "FILE",
         Text::tr("List the entries"),
         Text::tr("An entry that was voided later looks normal at an earlier --known-at."),
         {knownAtOption(),
          effectiveThroughOption(),
          {"search", Text::tr("Only entries with this in their description, reason, person, movement or key."),
           "TEXT"},
          {"account", Text::tr("Only entries in this account or below it."), "NAME"},
          {"source", Text::tr("Only entries from this source."), "NAME"},
          {"amount", Text::tr("Only this amount, or a range such as 10..20."), "AMOUNT"},
          {"voided", Text::tr("Only voids and the entries they void.")},
          lastOption(),
          jsonOption()},
         journal}};
}

} // namespace hl::cli
