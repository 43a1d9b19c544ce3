#include "store/closes.h"

namespace hl {

void appendClose(Transaction& transaction, const Close& close) {
    transaction.append(Fact::Close, {close.isReopening ? "reopen" : "close", close.through, close.person,
                                     close.note, Blob{transaction.head().hash}});
    transaction.cache().figures.closedThrough.reset();
}

std::vector<Close> readCloses(Database& database) {
    std::vector<Close> closes;
    Rows rows = database.query("SELECT action = 'reopen', through, person, note, head, position, recorded_at,"
                               " entries FROM close LEFT JOIN chain USING (position) ORDER BY position");
    while (rows.next())
        closes.push_back({rows.integer(0) != 0, rows.instant(1), rows.text(2), rows.text(3), rows.bytes(4),
                          rows.integer(5), rows.instant(6), rows.integer(7)});
    return closes;
}

std::vector<Close> standingCloses(const std::vector<Close>& closes, Position position) {
    std::vector<Close> standing;
    for (const Close& close : closes) {
        if (close.position <= position && !close.isReopening)
            standing.push_back(close);
        else if (close.position <= position && !standing.empty())
            standing.pop_back();
    }
    return standing;
}

Instant closedThrough(const std::vector<Close>& closes, Position position) {
    const std::vector<Close> standing = standingCloses(closes, position);
    return standing.empty() ? neverClosed : standing.back().through;
}

Instant closedThrough(Transaction& transaction) {
    std::optional<Instant>& cached = transaction.cache().figures.closedThrough;
    if (!cached)
        cached = closedThrough(readCloses(transaction.store()), transaction.position());
    return *cached;
}

void appendMarker(Transaction& transaction, const char* purpose) {
    transaction.append(Fact::Marker, {purpose});
}

} // namespace hl
