#include "reconcile/ledger_side.h"

#include "domain/digest.h"
#include "ledger/reported.h"
#include "reports/id_list.h"
#include "senders/accounts.h"
#include "store/claims.h"
#include "store/entries.h"
#include "store/settings.h"
#include "store/summaries.h"

namespace hl {

using namespace std::chrono_literals;

namespace {
constexpr auto nearby = 48h;        // More than any two zones differ by.
constexpr auto farthest = 24h * 60; // An authorisation is captured within this.

QByteArray familyName(Token subject) {
    return '\n' + QByteArray::number(subject);
}
} // namespace

std::vector<bool> providerAccounts(Store& store, const Source& source, bool isTest) {
    QStringList names;
    for (const SourceVersion& version : sourceHistory(store, source.name))
        names << version.source.renamed(
            standardFlow("payment", source.name, {}, isTest).value_or(Flow()).debit);
    std::vector<bool> accounts{false};
    for (const Account& account : store.accounts.all())
        accounts.push_back(names.contains(account.name));
    return accounts;
}

LedgerSide::LedgerSide(Store& store, const Source& source, const ProviderReport& report, const Moment& moment,
                       bool isTest, const Progress& progress)
    : accounts(providerAccounts(store, source, isTest)), m_store(&store), m_source(&source), m_report(&report),
      m_lastEntry(moment.tally.entries), m_isTest(isTest) {
    std::vector<EntryId> near;
    forEachLine(
        store, 0, m_lastEntry, report.period.second + nearby,
        [&](const Line& line) {
            if (line.effectiveAt >= report.period.first - nearby && accounts.at(size_t(line.account)))
                near.push_back(line.entry);
        },
        progress);
    load(std::move(near));
    resolveAliases(moment.position);

    QByteArrayList elsewhere;
    for (const ReportRow& row : report.rows)
        if (const QByteArrayList names = namesOf(row);
            row.isReversal || std::ranges::none_of(names, [&](const QByteArray& name) { return holds(name); }))
            elsewhere += names;
    if (!elsewhere.isEmpty())
        load(entriesOfMovements(store, source.name, elsewhere, m_lastEntry));
    cancelVoidedPairs();
}

// A fee goes by its movement's name too, and does not count.
bool LedgerSide::holds(const QByteArray& name) const {
    return std::ranges::any_of(named(name), [](const LedgerItem* item) {
        return item->movement.type != "fee" && item->movement.type != conversionMovement;
    });
}

void LedgerSide::load(std::vector<EntryId> ids) {
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    std::erase_if(ids, [&](EntryId id) { return m_byEntry.contains(id); });
    IdList(std::move(ids)).forEachPage([&](std::span<const EntryId> page) {
        for (const Entry& entry : readEntries(*m_store, page, m_lastEntry))
            for (const auto& [account, amount] : entry.postings)
                if (accounts.at(size_t(m_store->accounts.find({account, amount.currency}))))
                    add(entry, amount);
    });
}

void LedgerSide::add(const Entry& entry, Money amount) {
    const auto& [from, through] = m_report->period;
    const Instant at = entry.effectiveAt;
    const Movement& movement = entry.movement;
    LedgerItem& item = items.emplace_back(
        LedgerItem{entry.id, at, amount, movement, entry.description, entry.voids, entry.voidedBy,
                   at >= from && at <= through, at >= from - nearby && at <= through + nearby,
                   m_source->kind == "stripe" && isFromRunningTotal(m_source->name, movement)});
    if (const EntryId original = std::max(entry.voids, entry.replaces);
        original != 0 && !entry.person.isEmpty())
        item.correctsEarlierPeriod =
            readEntry(*m_store, original, m_lastEntry).value_or(entry).effectiveAt < from;
    m_byEntry[entry.id].push_back(&item);

    QByteArrayList names;
    if (!movement.id.isEmpty() && !item.isFromRunningTotal)
        names << movement.id;
    if (movement.type == "refund" && movement.subject != 0)
        names << familyName(movement.subject);
    // What comes with a movement is named MOVEMENT/PART, and the part may be a report's id for it.
    if (const qsizetype slash = movement.id.lastIndexOf('/');
        slash > 0 && (movement.type == "fee" || movement.type == conversionMovement))
        names << movement.id.first(slash);
    if (const qsizetype slash = movement.id.lastIndexOf("/txn_"); slash > 0)
        names << movement.id.sliced(slash + 1);
    for (const QByteArray& name : names)
        m_byName[name].push_back(&item);
}

void LedgerSide::resolveAliases(Position position) {
    std::unordered_map<Token, QByteArray> wanted;
    for (const ReportRow& row : m_report->rows)
        if (!holds(row.movement))
            wanted.insert(
                {{reportAliasFor(m_source->name, row.id), row.id}, {aliasFor(m_source->name, row.id), row.id}});
    if (wanted.empty())
        return;
    forEachAlias(*m_store, {m_report->period.first - farthest, m_report->period.second + farthest}, position,
                 [&](Token alias, const Movement& movement) {
                     if (const auto found = wanted.find(alias); found != wanted.end())
                         m_aliases[found->second] = movement;
                     for (LedgerItem* item :
                          isReportAlias(alias) ? named(movement.id) : std::vector<LedgerItem*>())
                         item->hasReportId = true;
                 });
}

// A pair that lies on both sides of the period's edge stays, since it changes the period's total.
void LedgerSide::cancelVoidedPairs() {
    for (LedgerItem& item : items) {
        const auto reversal = m_byEntry.find(item.voidedBy);
        if (reversal == m_byEntry.end() || reversal->second.front()->isInPeriod != item.isInPeriod)
            continue;
        item.amount.minor = 0;
        for (LedgerItem* each : reversal->second)
            each->amount.minor = 0;
    }
}

QByteArrayList LedgerSide::namesOf(const ReportRow& row) const {
    QByteArrayList names;
    for (const QByteArray& name : {m_aliases.value(row.id).id, row.movement, row.id})
        if (!name.isEmpty() && !names.contains(name) && !(row.type == "refund" && name == row.charge))
            names << name;
    return names;
}

QByteArray LedgerSide::familyOf(const ReportRow& row) const {
    return row.type == "refund" && !row.charge.isEmpty()
               ? familyName(subjectFor(m_source->name, row.charge, m_isTest))
               : QByteArray();
}

} // namespace hl
