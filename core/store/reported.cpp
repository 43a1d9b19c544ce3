#include "store/reported.h"

#include "store/entries.h"

namespace hl {

bool appendReported(Transaction& transaction, Token token, const Movement& movement, EntryId entry) {
    transaction.cache().figures.hasReportedMovements = true;
    return transaction.appendIfFirst(Fact::Reported, {token, movement.type, movement.id, entry});
}

bool hasReportedMovements(Transaction& transaction) {
    std::optional<bool>& cached = transaction.cache().figures.hasReportedMovements;
    if (!cached)
        cached = transaction.store().integer("SELECT 1 FROM reported").has_value();
    return *cached;
}

std::vector<Entry> reportedUnder(Transaction& transaction, std::span<const Token> tokens) {
    Store& store = transaction.store();
    const std::vector<EntryId> ids = store.integers(
        "SELECT DISTINCT entry FROM json_each(?) CROSS JOIN reported ON token = value", {idList(tokens)});
    return ids.empty() ? std::vector<Entry>() : readEntries(store, ids, transaction.tally().entries);
}

} // namespace hl
