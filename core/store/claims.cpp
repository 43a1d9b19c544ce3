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

} // namespace

SubjectHistory readSubject(Transaction& transaction, Token subject) {
    SubjectHistory history;
    Store& store = transaction.store();
    std::vector<EntryId> ids;
    const std::vector<Position> positions = transaction.cache().subjects.positionsOf(store, subject);
    if (positions.empty())
        return history;
    for (const Position position : positions) {
        std::ranges::copy(entriesAt(store, position), std::back_inserter(ids));
        Rows rows =
            store.query("SELECT kind, type, movement, debit, credit, amount, currency, at,"
                        " stated_at, note, delivery, aliases FROM claim WHERE position = ? AND subject = ?",
                        {position, subject});
        while (rows.next())
            history.claims.push_back(
                {named<ClaimKind>(rows.bytes(0)),
                 {subject, rows.bytes(1), rows.bytes(2)},
                 {rows.text(3), rows.text(4), {rows.integer(5), Currency::of(rows.text(6))}},
                 rows.instant(7),
                 rows.instant(8),
                 rows.text(9),
                 aliasesIn(rows.bytes(11)),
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
        transaction.cache().subjects.add(claim.movement.subject, transaction.position());
    }
}

// An index on random ids costs a page write an insert, so this one is brought up to date only when asked.
bool isAliasClaimed(Transaction& transaction, std::span<const Token> aliases) {
    Store& store = transaction.store();
    const Position last = transaction.head().position;
    store.run("INSERT INTO alias SELECT value FROM json_each(?) WHERE true ON CONFLICT DO NOTHING",
              {idList(aliasesClaimed(store, indexedThrough(store, "alias"), last))});
    setIndexedThrough(store, "alias", last);
    return store
        .integer("SELECT 1 FROM json_each(?) WHERE value IN alias OR EXISTS (SELECT 1 FROM reported WHERE "
                 "token = value)",
                 {idList(aliases)})
        .has_value();
}

void forEachAlias(Store& store, const Span& dated, Position position,
                  const std::function<void(Token, const Movement&)>& take) {
    Rows rows = store.query("SELECT aliases, subject, type, movement FROM claim"
                            " WHERE at BETWEEN ? AND ? AND position <= ? AND aliases NOTNULL",
                            {dated.first, dated.second, position});
    while (rows.next()) {
        const Movement movement{rows.integer(1), rows.bytes(2), rows.bytes(3)};
        for (const Token alias : aliasesIn(rows.bytes(0)))
            take(alias, movement);
    }
}

void checkAliases(Store& store, const std::function<void(const QString&)>& report) {
    if (store.integers("SELECT token FROM alias ORDER BY token") !=
        aliasesClaimed(store, 0, indexedThrough(store, "alias")))
        report(Text::tr("The index of aliases does not match the claims."));
}

} // namespace hl
