#pragma once

#include "domain/table.h"
#include "reconcile/reconciliation.h"

namespace hl {

// The balances that the provider states for the report's period, where a person has typed them.
struct ProviderBalances {
    std::map<Currency, qint64> opening;
    std::map<Currency, qint64> closing;

    // "1,200.00 EUR; 80 USD". The code may be left out if the report has one currency. Throws BadInput.
    static std::map<Currency, qint64> parse(const QString& typed, const ProviderReport& report);
};

// For each currency, the steps from the ledger's movement in the period to the report's, ending in what is
// left unexplained.
std::vector<Column> gapColumns();
Table gapTable(const Reconciliation& reconciliation);

// Opening + activity − fees − payouts = closing, for both sides.
struct TieOut {
    Table table;
    bool agrees = true; // With the report, and with each closing balance that was typed.
    bool meetsTypedClosing = true;
    QString verdict;
};
std::vector<Column> tieOutColumns();
TieOut tieOut(const Reconciliation& reconciliation, const ProviderBalances& stated);

} // namespace hl
