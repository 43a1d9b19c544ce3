#include "store/claims.h"

#include "store/entries.h"

#include <QtEndian>

namespace hl {

namespace {

std::vector<Token> aliasesIn(const QByteArray& packed) {
    std::vector<Token> aliases(size_t(packed.size()) / sizeof(Token));
    qFromBigEndian<Token>(packed.constData(), std::ssize(aliases), aliases.data());
    return aliases;
}

// Sorted and without repeats.
std::vector<Token> aliasesClaimed(Store& store, Position after, Position last) {
    std::vector<Token> all;
    Rows rows =
        store.query("SELECT aliases FROM claim WHERE position > ? AND position <= ? AND aliases IS NOT NULL",
                    {after, last});
    while (rows.next())
        std::ranges::copy(aliasesIn(rows.bytes(0)), std::back_inserter(all));
    std::ranges::sort(all);
    all.erase(std::ranges::unique(all).begin(), all.end());
    return all;
}

Position aliasesIndexedThrough(Store& store) {
    return store.integer("SELECT position FROM alias_progress").value_or(0);
}

} // namespace

SubjectHistory readSubject(Transaction& transaction, Token subject) {
    SubjectHistory history;
    std::vector<EntryId> ids;
    const std::vector<Position> positions = transaction.positionsOf(subject);
    if (positions.empty())
        return history;
    Store& store = transaction.storeAsWritten(); // positionsOf() has written this subject's rows.
    for (const Position position : positions) {
        std::ranges::copy(entriesAt(store, position), std::back_inserter(ids));
        Rows rows =
            store.query("SELECT kind, type, CAST(movement AS BLOB), debit, credit, amount, currency, at,"
                        " stated_at, note, delivery FROM claim WHERE position = ? AND subject = ?",
                        {position, subject});
        while (rows.next())
            history.claims.push_back(
                {named<ClaimKind>(rows.bytes(0)),
                 {subject, rows.bytes(1), rows.bytes(2)},
                 {rows.text(3), rows.text(4), {rows.integer(5), Currency::of(rows.text(6))}},
                 rows.instant(7),
                 rows.instant(8),
                 rows.text(9),
                 {},
                 rows.integer(10)});
    }
    std::map<EntryId, Booked> byId;
    for (Entry& entry : readEntries(store, ids, transaction.tally().entries)) {
        if (entry.movement.subject != subject)
            continue;
        if (entry.voids != 0)
            byId[entry.voids].voided = entry;
        else
            byId[entry.id].entry = entry;
    }
    for (auto& [id, booked] : byId)
        history.booked.push_back(std::move(booked));
    return history;
}

void appendClaims(Transaction& transaction, const std::vector<Claim>& claims) {
    for (const Claim& claim : claims) {
        QByteArray aliases(std::ssize(claim.aliases) * qsizetype(sizeof(Token)), Qt::Uninitialized);
        qToBigEndian<Token>(claim.aliases.data(), std::ssize(claim.aliases), aliases.data());
        transaction.append(Fact::Claim,
                           {transaction.rowsInRecord(), claim.delivery, nameOf(claim.kind),
                            claim.movement.subject, claim.movement.type, claim.movement.id, claim.flow.debit,
                            claim.flow.credit, claim.flow.amount.minor, claim.flow.amount.currency.code(),
                            claim.at, claim.statedAt, claim.note, Blob{aliases}});
        transaction.touch(claim.movement.subject);
    }
}

// An index on random ids costs a page write an insert, so this one is brought up to date only when asked.
bool isAliasClaimed(Transaction& transaction, std::span<const Token> aliases) {
    Store& store = transaction.store();
    const Position last = transaction.head().position;
    store.run("INSERT INTO alias SELECT value FROM json_each(?) WHERE true ON CONFLICT DO NOTHING",
              {idList(aliasesClaimed(store, aliasesIndexedThrough(store), last))});
    store.run("REPLACE INTO alias_progress (rowid, position) VALUES (1, ?)", {last});
    return store
        .integer("SELECT 1 FROM alias WHERE token IN (SELECT value FROM json_each(?))", {idList(aliases)})
        .has_value();
}

void checkClaimIndexes(Store& store, const std::function<void(const QString&)>& report) {
    const auto pairsOf = [&](std::string_view sql) {
        std::vector<std::pair<Token, Position>> pairs;
        for (Rows rows = store.query(sql); rows.next();)
            pairs.emplace_back(rows.integer(0), rows.integer(1));
        std::ranges::sort(pairs);
        pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
        return pairs;
    };
    if (pairsOf("SELECT token, position FROM subject") !=
        pairsOf("SELECT subject, position FROM claim UNION ALL SELECT subject, position FROM entry WHERE "
                "subject NOTNULL"))
        report(Text::tr("The index of movements does not match the claims and entries."));
    if (store.integers("SELECT token FROM alias ORDER BY token") !=
        aliasesClaimed(store, 0, aliasesIndexedThrough(store)))
        report(Text::tr("The index of aliases does not match the claims."));
}

} // namespace hl
