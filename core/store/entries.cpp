#include "store/entries.h"

#include "domain/json_text.h"
#include "store/closes.h"
#include "store/summaries.h"

namespace hl {

namespace {

std::map<Currency, quint64>& turnoverIn(Transaction& transaction) {
    auto& cached = transaction.cache().figures.turnover;
    if (cached)
        return *cached;
    std::map<Currency, quint64> turnover;
    Store& store = transaction.store();
    const Totals totals = totalsAt(store, transaction.tally().entries);
    for (const AccountId account : totals.usedAccounts())
        turnover[store.accounts.at(account).currency] += totals.of(account).debits;
    return cached.emplace(turnover);
}

AccountId accountFor(Transaction& transaction, const Posting& posting) {
    Accounts& accounts = transaction.store().accounts;
    const Account account{posting.account, posting.amount.currency};
    AccountId id = accounts.find(account);
    if (id == 0) {
        id = accounts.remember(account);
        transaction.append(Fact::Account, {id, account.name, account.currency.code()});
    }
    return id;
}

} // namespace

void checkRoomFor(Transaction& transaction, const std::vector<Posting>& postings) {
    std::map<Currency, quint64> turnover = turnoverIn(transaction);
    for (const auto& [account, amount] : postings) {
        quint64& total = turnover[amount.currency];
        if (amount.minor > 0 &&
            (qAddOverflow(total, quint64(amount.minor), &total) || total > std::numeric_limits<qint64>::max()))
            throw Refusal(fill("%1 would overflow the ledger's totals in that currency.", amount.withCode()));
    }
}

EntryId appendEntryRows(Transaction& transaction, const Entry& entry) {
    std::map<Currency, quint64>& turnover = turnoverIn(transaction);
    const EntryId id = ++transaction.tally().entries;
    transaction.tally().voids += entry.voids != 0 ? 1 : 0;
    transaction.append(Fact::Entry, {id, transaction.now(), entry.effectiveAt, entry.description, entry.source,
                                     orNull(entry.movement.subject), entry.movement.type, entry.movement.id,
                                     orNull(entry.delivery), entry.person, entry.reason, orNull(entry.voids),
                                     orNull(entry.replaces)});
    for (int line = 0; const Posting& posting : entry.postings) {
        transaction.append(Fact::Posting, {id, ++line, accountFor(transaction, posting), posting.amount.minor});
        turnover[posting.amount.currency] += quint64(std::max<qint64>(0, posting.amount.minor));
    }
    if (entry.movement.subject != 0)
        transaction.cache().subjects.add(entry.movement.subject, transaction.position());
    return id;
}

std::vector<Entry> readEntries(Store& store, std::span<const EntryId> ids, EntryId lastEntry) {
    std::vector<Entry> entries;
    const QByteArray list = idList(ids);
    Rows rows = store.query(
        "SELECT e.id, position, recorded_at, effective_at, description, source, subject, e.type, movement,"
        " delivery, person, reason, voids, replaces, (SELECT id FROM entry WHERE voids = e.id AND id <= ?)"
        " FROM json_each(?) CROSS JOIN entry AS e ON e.id = value",
        {lastEntry, list});
    while (rows.next())
        entries.push_back({.id = rows.integer(0),
                           .position = rows.integer(1),
                           .recordedAt = rows.instant(2),
                           .effectiveAt = rows.instant(3),
                           .description = rows.text(4),
                           .source = rows.text(5),
                           .movement = {rows.integer(6), rows.bytes(7), rows.bytes(8)},
                           .delivery = rows.integer(9),
                           .person = rows.text(10),
                           .reason = rows.text(11),
                           .voids = rows.integer(12),
                           .replaces = rows.integer(13),
                           .voidedBy = rows.integer(14)});
    const std::vector<Close> closes = readCloses(store);
    for (Entry& each : entries)
        each.isLate = each.effectiveAt <= closedThrough(closes, each.position);
    auto entry = entries.begin();
    Rows postings = store.query(
        "SELECT entry, account, amount FROM json_each(?) CROSS JOIN posting ON entry = value", {list});
    while (postings.next()) {
        const auto owner = std::ranges::find(entry, entries.end(), postings.integer(0), &Entry::id);
        if (owner == entries.end())
            continue;
        entry = owner;
        const Account account = store.accounts.at(postings.integer(1));
        entry->postings.push_back({account.name, {postings.integer(2), account.currency}});
    }
    return entries;
}

std::optional<Entry> readEntry(Store& store, EntryId id, EntryId lastEntry) {
    std::vector<Entry> entries = readEntries(store, std::array{id}, lastEntry);
    return entries.empty() || id > lastEntry ? std::nullopt : std::optional(std::move(entries.front()));
}

std::vector<EntryId> entriesAt(Store& store, Position position) {
    return store.integers(
        "SELECT id FROM entry WHERE id > ifnull((SELECT entries FROM chain WHERE position = ?), 0)"
        " AND id <= ifnull((SELECT entries FROM chain WHERE position = ?), 1 << 62)",
        {position - 1, position});
}

std::vector<EntryId> voidedPairs(Store& store, EntryId lastEntry, const Span& effective) {
    return store.integers(
        "WITH pair AS (SELECT id, voids FROM entry AS void WHERE voids > 0 AND +id <= ? AND effective_at <= ?"
        " AND (SELECT effective_at FROM entry WHERE id = void.voids) >= ?)"
        " SELECT id FROM pair UNION SELECT voids FROM pair ORDER BY 1",
        {lastEntry, effective.second, effective.first});
}

std::vector<DeliveryId> deliveriesBehind(Store& store, std::span<const EntryId> entries) {
    return store.integers(
        "SELECT delivery FROM json_each(?) CROSS JOIN entry ON entry.id = value WHERE delivery NOTNULL",
        {idList(entries)});
}

std::vector<EntryId> entriesOfMovements(Store& store, const QString& source, const QByteArrayList& ids,
                                        EntryId lastEntry) {
    return store.integers(
        "SELECT id FROM entry WHERE id <= ? AND source = ? AND movement IN (SELECT value FROM json_each(?))",
        {lastEntry, source, Json::array(ids).text});
}

QString containing(QString text) {
    return text.isEmpty() ? text
                          : u'%' + text.replace("\\", "\\\\").replace("%", "\\%").replace("_", "\\_") + u'%';
}

std::vector<EntryId> findEntries(Store& store, EntryId after, EntryId last, const QString& text,
                                 const QString& source) {
    return store.integers(
        R"(SELECT e.id FROM (SELECT ? AS pattern, ? AS wanted), entry AS e WHERE e.id > ? AND e.id <= ?
           AND (wanted IS NULL OR source = wanted)
           AND (pattern IS NULL OR description LIKE pattern ESCAPE '\' OR movement LIKE pattern ESCAPE '\'
                OR reason LIKE pattern ESCAPE '\' OR person LIKE pattern ESCAPE '\'
                OR (SELECT key FROM delivery WHERE id = e.delivery) LIKE pattern ESCAPE '\'))",
        {containing(text), source, after, last});
}

} // namespace hl
