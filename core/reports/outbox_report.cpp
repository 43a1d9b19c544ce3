#include "reports/outbox_report.h"

namespace hl {

IdList entriesWithMessages(Store& store, const Moment& moment) {
    const EntryId last = moment.tally.entries;
    return moment.tally.messages == last ? IdList(last) : IdList(messagesUpTo(store, last));
}

Badge messageBadge(const Message& message) {
    if (message.state() == MessageState::Sent)
        return {Text::tr("sent"), Tone::Good};
    if (message.state() == MessageState::Dead)
        return {Text::tr("dead"), Tone::Bad};
    return {Text::tr("pending"), message.last && message.last->failures > 0 ? Tone::Caution : Tone::Waiting};
}

QString attemptReply(const Attempt& attempt) {
    if (attempt.step == Step::Started)
        return Text::tr("Sent; no reply recorded yet");
    if (attempt.step == Step::Resent)
        return fill(Text::tr("Queued again by %1"), attempt.detail);
    return attempt.status == 0 ? attempt.detail : fill("%1 %2", attempt.status, attempt.detail).trimmed();
}

std::vector<Column> outboxColumns() {
    using enum Column::Kind;
    return {{Text::tr("Entry"), Number},    {Text::tr("Written"), Time},  {Text::tr("State"), Status},
            {Text::tr("Attempts"), Number}, {Text::tr("Next try"), Time}, {Text::tr("Message"), Name},
            {Text::tr("Last reply"), Prose}};
}

Row outboxRow(const Message& message) {
    const std::optional<Instant> due = message.last ? message.last->dueAt : std::nullopt;
    return {message.entry,
            {message.entry, message.writtenAt, messageBadge(message), message.attempts(),
             due ? Cell(*due) : Cell(), message.id,
             message.last ? attemptReply(*message.last) : Text::tr("Not tried yet")}};
}

Json outboxJson(const Message& message) {
    const Attempt last = message.last.value_or(Attempt{});
    return Json::object({{"message", message.id},
                         {"entry", message.entry},
                         {"state", nameOf(message.state())},
                         {"attempts", message.attempts()},
                         {"written_at", message.writtenAt},
                         {"next_try_at", last.dueAt},
                         {"destination", Json::orNull(last.destination)},
                         {"last_status", Json::orNull(last.status)},
                         {"last_reply", Json::orNull(last.detail)}});
}

std::vector<Column> mailboxColumns() {
    using enum Column::Kind;
    return {{Text::tr("Entry"), Number}, {Text::tr("Received"), Time}, {Text::tr("Message"), Prose}};
}

Row mailboxRow(const Letter& letter) {
    return {letter.entry, {letter.entry, letter.receivedAt, letter.message}};
}

} // namespace hl
