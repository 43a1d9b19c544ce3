#include "store/concerns.h"

namespace hl {

void appendConcern(Transaction& transaction, const Concern& concern, std::span<const Token> waitsFor) {
    const ConcernId id = ++transaction.tally().concerns;
    transaction.append(Fact::Concern, {id, nameOf(concern.kind), orNull(concern.delivery),
                                       orNull(concern.entry), concern.detail});
    for (const Token token : std::unordered_set(waitsFor.begin(), waitsFor.end()))
        transaction.append(Fact::Wait, {token, id});
}

void appendDecision(Transaction& transaction, ConcernId concern, const Decision& decision) {
    ++transaction.tally().decisions;
    transaction.append(Fact::Decision, {concern, nameOf(decision.action), decision.person, decision.note});
}

std::vector<Concern> concernsWaitingFor(Transaction& transaction, std::span<const Token> tokens) {
    if (tokens.empty() || transaction.tally().concerns == 0)
        return {};
    std::vector<ConcernId> ids = transaction.store().integers(
        "SELECT concern FROM json_each(?) CROSS JOIN wait ON token = value", {idList(tokens)});
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    return ids.empty() ? std::vector<Concern>()
                       : readConcerns(transaction.store(), ids, transaction.position());
}

std::vector<Concern> readConcerns(Store& store, std::span<const ConcernId> ids, Position position) {
    std::vector<Concern> concerns;
    Rows rows = store.query(
        "SELECT kind, delivery, entry, detail, c.id, (SELECT recorded_at FROM chain WHERE position = "
        "c.position),"
        " action, person, note, d.position, (SELECT recorded_at FROM chain WHERE position = d.position),"
        " (SELECT source || ' ' || key FROM delivery WHERE id = c.delivery)"
        " FROM json_each(?) CROSS JOIN concern AS c ON c.id = value"
        " LEFT JOIN decision AS d ON d.concern = c.id AND d.position <= ?",
        {idList(ids), position});
    while (rows.next()) {
        concerns.push_back({named<ConcernKind>(rows.bytes(0)),
                            rows.integer(1),
                            rows.integer(2),
                            rows.text(3),
                            rows.integer(4),
                            rows.instant(5),
                            rows.text(11),
                            {}});
        if (!rows.isNull(6))
            concerns.back().decision = {named<Action>(rows.bytes(6)), rows.text(7), rows.text(8),
                                        rows.integer(9), rows.instant(10)};
    }
    return concerns;
}

std::vector<ConcernId> openConcerns(Store& store, const Record& at) {
    std::vector<ConcernId> ids = store.integers("SELECT id FROM concern WHERE id <= ? AND NOT EXISTS (SELECT 1 "
                                                "FROM decision WHERE concern = id AND position <= ?)"
                                                " ORDER BY id DESC LIMIT ?",
                                                {at.tally.concerns, at.position, at.tally.openConcerns()});
    std::ranges::reverse(ids);
    return ids;
}

std::vector<Concern> concernsAbout(Store& store, DeliveryId delivery, EntryId entry, const Record& at) {
    const auto ids =
        store.integers("SELECT id FROM concern WHERE (delivery = ? OR entry = ?) AND +id <= ? ORDER BY id",
                       {delivery, entry, at.tally.concerns});
    return readConcerns(store, ids, at.position);
}

} // namespace hl
