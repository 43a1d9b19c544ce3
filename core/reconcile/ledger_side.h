#pragma once

#include "domain/source.h"
#include "reconcile/provider_report.h"
#include "store/chain.h"
#include "store/store.h"

#include <deque>

namespace hl {

// Types of entry that only a report leads to.
inline constexpr const char* conversionMovement = "conversion";
inline constexpr const char* openingMovement = "opening";

// One posting to the account that holds what the provider owes.
struct LedgerItem {
    EntryId entry = 0;
    Instant at;
    Money amount; // Zero where an entry and its void cancel out.
    Movement movement;
    QString description;
    EntryId voids = 0;
    EntryId voidedBy = 0;
    bool isInPeriod = false;
    bool isNearPeriod = false;
    bool isFromRunningTotal = false; // A refund that only its charge's total has shown.
    bool correctsEarlierPeriod = false;
    bool hasReportId = false; // An event has said what reports call it.
    bool isTaken = false;
};

// The accounts that have held what a source owes, by number.
std::vector<bool> providerAccounts(Store& store, const Source& source, bool isTest);

// What the ledger holds for a report's period, and for its movements wherever they are dated.
class LedgerSide {
public:
    LedgerSide(Store& store, const Source& source, const ProviderReport& report, const Moment& moment,
               bool isTest, const Progress& progress);

    // What a row's movement may go by in the ledger. The first is the best to show.
    [[nodiscard]] QByteArrayList namesOf(const ReportRow& row) const;
    // The name that all refunds of the row's charge share. Empty if it is not known.
    [[nodiscard]] QByteArray familyOf(const ReportRow& row) const;
    [[nodiscard]] std::vector<LedgerItem*> named(const QByteArray& name) const { return m_byName.value(name); }

    std::deque<LedgerItem> items;
    std::vector<bool> accounts;

private:
    [[nodiscard]] bool holds(const QByteArray& name) const;
    void load(std::vector<EntryId> ids);
    void add(const Entry& entry, Money amount);
    void resolveAliases(Position position);
    void cancelVoidedPairs();

    Store* m_store;
    const Source* m_source;
    const ProviderReport* m_report;
    EntryId m_lastEntry;
    bool m_isTest;
    std::unordered_map<EntryId, std::vector<LedgerItem*>> m_byEntry;
    QHash<QByteArray, std::vector<LedgerItem*>> m_byName;
    QHash<QByteArray, Movement> m_aliases;
};

} // namespace hl
