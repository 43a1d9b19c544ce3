#include "cli/output.h"
#include "ledger/decisions.h"
#include "ledger/ledger.h"
#include "reports/balances.h"
#include "reports/outbox_report.h"
#include "store/settings.h"

namespace hl::cli {

namespace {

ExitStatus outbox(const Arguments& arguments) {
    Store store(arguments.file(), Access::Read);
    const Moment moment = arguments.moment(store);
    IdList ids = entriesWithMessages(store, moment);
    if (arguments.has("state"))
        ids = IdList(findMessages(store, 0, moment.tally.entries,
                                  named<MessageState>(arguments.text("state").toUtf8()), moment.position));
    return sayList(
        arguments, store, describeMoment(moment, endOfTime, store.zone()), ids, outboxColumns(),
        [&](const std::vector<qint64>& page) { return readMessages(store, page, moment.position); }, outboxRow,
        outboxJson);
}

ExitStatus mailbox(const Arguments& arguments) {
    Store store(arguments.file(), Access::Read);
    if (arguments.has("on") || arguments.has("off")) {
        Ledger(arguments.file()).write([&](Transaction& transaction) {
            appendSetting(transaction, setting::mailbox, arguments.has("on") ? "on" : "");
        });
        say(arguments.has("on")
                ? Text::tr("Messages now go to the mailbox, unless serve is given --publish-to.")
                : Text::tr("Messages now wait, unless serve is given --publish-to."));
        return Fine;
    }
    const Moment moment = arguments.moment(store);
    return sayList(
        arguments, store, describeMoment(moment, endOfTime, store.zone()),
        IdList(entriesInMailbox(store, moment.position)), mailboxColumns(),
        [&](const std::vector<qint64>& page) { return readLetters(store, page); }, mailboxRow,
        [](const Letter& letter) {
            return Json::object(
                {{"message", letter.message}, {"entry", letter.entry}, {"received_at", letter.receivedAt}});
        });
}

ExitStatus resend(const Arguments& arguments) {
    Ledger(arguments.file()).write([&](Transaction& transaction) {
        resendMessage(transaction, arguments.numberAt(1), arguments.text("by"));
    });
    say(fill(Text::tr("The message for entry %1 is queued, under the same id."), arguments.numberAt(1)));
    return Fine;
}

ExitStatus setPaused(bool isPaused, const Arguments& arguments) {
    Ledger(arguments.file()).write([&](Transaction& transaction) {
        appendSetting(transaction, setting::paused, isPaused ? "on" : "");
    });
    say(isPaused ? Text::tr("The outbox is paused. Messages are still written, and wait.")
                 : Text::tr("The outbox is running."));
    return Fine;
}

} // namespace

Commands outboxCommands() {
    return {
        {"outbox",
         "FILE",
         Text::tr("List the outgoing messages"),
         {},
         {knownAtOption(),
          {"state", Text::tr("Only pending, sent or dead."), "STATE"},
          lastOption(),
          jsonOption()},
         outbox},
        {"outbox resend", "FILE ENTRY", Text::tr("Send an entry's message again"), {}, {byOption()}, resend},
        {"outbox pause",
         "FILE",
         Text::tr("Stop publishing, in every process"),
         {},
         {},
         std::bind_front(setPaused, true)},
        {"outbox resume",
         "FILE",
         Text::tr("Start publishing again"),
         {},
         {},
         std::bind_front(setPaused, false)},
        {"outbox mailbox",
         "FILE",
         Text::tr("List what the built-in subscriber received, or switch it"),
         {},
         {{"on", Text::tr("Make the mailbox the destination.")},
          {"off", Text::tr("Stop using the mailbox.")},
          knownAtOption(),
          lastOption(),
          jsonOption()},
         mailbox}};
}

} // namespace hl::cli
