#pragma once

#include "store/transaction.h"

namespace hl {

// What came of comparing a provider's report, kept for closing and for the auditor.
struct ReconciliationRecord {
    QString source;
    Span period;
    QString report;    // The file's name.
    QByteArray digest; // Its SHA-256, in hex.
    qint64 matched = 0;
    qint64 differences = 0;
    qint64 unbookedFees = 0;
    bool hasPayouts = false;
    QString closing; // The provider's closing balances, if any were typed.
    bool meetsClosing = false;
    QString person;
    Instant at;
    bool operator==(const ReconciliationRecord&) const = default;
};

// Adds nothing if the last record of that report says the same.
void appendReconciliation(Transaction& transaction, const ReconciliationRecord& record);
// The last for each report, oldest first.
std::vector<ReconciliationRecord> readReconciliations(Database& database, Position position);

} // namespace hl
