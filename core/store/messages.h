#pragma once

#include "store/transaction.h"

namespace hl {

// `Started` is saved before sending, so a crash leaves evidence that the subscriber may have the message.
enum class Step : quint8 { Started, Sent, Failed, Dead, Resent };
constexpr auto namesOf(Step /*unused*/) {
    return std::array{"started", "sent", "failed", "dead", "resent"};
}

enum class MessageState : quint8 { Pending, Sent, Dead };
constexpr auto namesOf(MessageState /*unused*/) {
    return std::array{"pending", "sent", "dead"};
}

// One step in publishing a message.
struct Attempt {
    EntryId entry = 0;
    Step step = Step::Started;
    qint64 number = 0;   // Attempts started so far.
    qint64 failures = 0; // Since the message was written or resent.
    QString destination;
    int status = 0;
    QString detail;
    std::optional<Instant> dueAt; // When the lease ends, or the next try is due.
    Instant at;
};

// An entry has at most one message, so the entry's number finds it.
struct Message {
    EntryId entry = 0;
    QString id;
    Instant writtenAt;
    std::optional<Attempt> last;

    [[nodiscard]] MessageState state() const;
    [[nodiscard]] qint64 attempts() const { return last ? last->number : 0; }
};

struct Letter {
    QString message;
    EntryId entry = 0;
    Instant receivedAt;
};

void appendMessage(Transaction& transaction, EntryId entry);

// Also keeps the queue and the tally in step. `before` is the message's state up to now.
void appendAttempt(Transaction& transaction, const Attempt& attempt, MessageState before);

// Retries that are due, then messages that were never tried.
std::vector<EntryId> dueMessages(Store& store, Instant now, qint64 most);

// Perhaps long past. Empty when nothing is pending.
std::optional<Instant> nextMessageDue(Store& store);

// In the order of `entries`, as they stood at `position`.
std::vector<Message> readMessages(Store& store, std::span<const EntryId> entries, Position position);
std::vector<EntryId> messagesUpTo(Store& store, EntryId last);
std::vector<Attempt> readAttempts(Store& store, EntryId entry, Position position);
std::vector<EntryId> findMessages(Store& store, EntryId after, EntryId last, MessageState state,
                                  Position position);

// False if the mailbox already has this message; its unique key decides.
bool putInMailbox(Transaction& transaction, const QString& message, EntryId entry);
std::vector<EntryId> entriesInMailbox(Store& store, Position position);
std::vector<Letter> readLetters(Store& store, std::span<const EntryId> entries);

void checkQueue(Store& store, const std::function<void(const QString&)>& report);

} // namespace hl
