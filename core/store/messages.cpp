#include "store/messages.h"

namespace hl {

namespace {

const std::string attemptColumns = "a.entry, step, number, failures, destination, status, detail, due_at,"
                                   " (SELECT recorded_at FROM chain WHERE position = a.position)";

Attempt attemptIn(const Rows& rows) {
    return {rows.integer(0), named<Step>(rows.bytes(1)), rows.integer(2), rows.integer(3),
            rows.text(4),    int(rows.integer(5)),       rows.text(6),    rows.optionalInstant(7),
            rows.instant(8)};
}

MessageState stateAfter(Step step) {
    if (step == Step::Sent)
        return MessageState::Sent;
    return step == Step::Dead ? MessageState::Dead : MessageState::Pending;
}

} // namespace

MessageState Message::state() const {
    return last ? stateAfter(last->step) : MessageState::Pending;
}

void appendMessage(Transaction& transaction, EntryId entry) {
    ++transaction.tally().messages;
    transaction.append(Fact::Message, {entry, Blob{transaction.world().newId()}});
}

void appendAttempt(Transaction& transaction, const Attempt& attempt, MessageState before) {
    const auto change = [&](MessageState state) {
        return qint64(stateAfter(attempt.step) == state) - qint64(before == state);
    };
    transaction.tally().sent += change(MessageState::Sent);
    transaction.tally().dead += change(MessageState::Dead);
    transaction.append(Fact::Attempt,
                       {attempt.entry, nameOf(attempt.step), attempt.number, attempt.failures,
                        attempt.destination, orNull(attempt.status), attempt.detail, attempt.dueAt});
    if (attempt.dueAt)
        transaction.store().run("REPLACE INTO queue VALUES (?, ?)", {attempt.entry, attempt.dueAt});
    else
        transaction.store().run("DELETE FROM queue WHERE entry = ?", {attempt.entry});
}

// Messages are first tried in order, so the untried ones need no row in the queue.
std::vector<EntryId> dueMessages(Store& store, Instant now, qint64 most) {
    std::vector<EntryId> due =
        store.integers("SELECT entry FROM queue WHERE due_at <= ? ORDER BY due_at LIMIT ?", {now, most});
    // No wait is this long, so these were set by a clock that was far ahead.
    if (due.empty() && now != Instant())
        due = store.integers("SELECT entry FROM queue WHERE due_at > ? LIMIT ?",
                             {now + std::chrono::days(3), most});
    const std::vector<EntryId> untried =
        store.integers("SELECT entry FROM message WHERE entry > ifnull((SELECT max(entry) FROM attempt), 0) "
                       "ORDER BY entry LIMIT ?",
                       {most - std::min(std::ssize(due), std::ptrdiff_t(most / 2))});
    // Each kind gets half when both are waiting, so that failing messages hold up no others.
    due.resize(std::min(due.size(), size_t(most) - untried.size()));
    due.insert(due.end(), untried.begin(), untried.end());
    return due;
}

std::optional<Instant> nextMessageDue(Store& store) {
    if (!dueMessages(store, Instant(), 1).empty())
        return Instant();
    const auto due = store.integer("SELECT min(due_at) FROM queue");
    return due ? std::optional(fromMicros(*due)) : std::nullopt;
}

std::vector<Message> readMessages(Store& store, std::span<const EntryId> entries, Position position) {
    static const std::string sql =
        "SELECT " + attemptColumns +
        ", m.entry, m.id, (SELECT recorded_at FROM entry WHERE id = m.entry) FROM json_each(?)"
        " CROSS JOIN message AS m ON m.entry = value LEFT JOIN attempt AS a ON a.entry = m.entry"
        " AND a.position = (SELECT max(position) FROM attempt WHERE entry = m.entry AND position <= ?)";
    std::vector<Message> messages;
    for (Rows rows = store.query(sql, {idList(entries), position}); rows.next();)
        messages.push_back({rows.integer(9), "msg_" + asText(rows.bytes(10).toHex()), rows.instant(11),
                            rows.isNull(0) ? std::nullopt : std::optional(attemptIn(rows))});
    return messages;
}

std::vector<EntryId> messagesUpTo(Store& store, EntryId last) {
    return store.integers("SELECT entry FROM message WHERE entry <= ?", {last});
}

std::vector<Attempt> readAttempts(Store& store, EntryId entry, Position position) {
    static const std::string sql =
        "SELECT " + attemptColumns + " FROM attempt AS a WHERE entry = ? AND position <= ? ORDER BY position";
    std::vector<Attempt> attempts;
    for (Rows rows = store.query(sql, {entry, position}); rows.next();)
        attempts.push_back(attemptIn(rows));
    return attempts;
}

std::vector<EntryId> findMessages(Store& store, EntryId after, EntryId last, MessageState state,
                                  Position position) {
    return store.integers(
        "SELECT entry FROM message AS m WHERE entry > ? AND entry <= ? AND ? = ifnull("
        "(SELECT iif(step IN ('sent', 'dead'), step, NULL) FROM attempt"
        " WHERE entry = m.entry AND position <= ? ORDER BY position DESC LIMIT 1), 'pending')",
        {after, last, nameOf(state), position});
}

bool putInMailbox(Transaction& transaction, const QString& message, EntryId entry) {
    return transaction.appendIfFirst(Fact::Mailbox, {message, entry});
}

std::vector<EntryId> entriesInMailbox(Store& store, Position position) {
    return store.integers("SELECT entry FROM mailbox WHERE position <= ? ORDER BY entry", {position});
}

std::vector<Letter> readLetters(Store& store, std::span<const EntryId> entries) {
    std::vector<Letter> letters;
    Rows rows = store.query("SELECT message, mailbox.entry, recorded_at FROM json_each(?)"
                            " CROSS JOIN message AS m ON m.entry = value"
                            " CROSS JOIN mailbox ON message = 'msg_' || lower(hex(m.id))"
                            " CROSS JOIN chain ON chain.position = mailbox.position",
                            {idList(entries)});
    while (rows.next())
        letters.push_back({rows.text(0), rows.integer(1), rows.instant(2)});
    return letters;
}

void checkQueue(Store& store, const std::function<void(const QString&)>& report) {
    const auto wrong =
        store.integer("WITH due AS (SELECT entry, due_at FROM (SELECT entry, due_at, max(position) FROM "
                      "attempt GROUP BY entry)"
                      " WHERE due_at NOTNULL) SELECT entry FROM (SELECT * FROM due EXCEPT SELECT * FROM queue)"
                      " UNION ALL SELECT entry FROM (SELECT * FROM queue EXCEPT SELECT * FROM due)");
    if (wrong)
        report(fill(Text::tr("The outbox queue does not match the attempts for entry %1."), *wrong));
}

} // namespace hl
