#pragma once

#include "domain/json_text.h"
#include "files/document.h"
#include "reconcile/tie_out.h"
#include "store/reconciliations.h"

namespace hl {

Badge findingBadge(Finding::State state);
std::vector<Column> findingColumns();
Row findingRow(const Finding& finding); // Its id is the first entry's, or 0.

// "stripe against december.csv, 1 Dec 2026 to 31 Dec 2026 (UTC)".
QString describeReconciliation(const Reconciliation& reconciliation);
QString summariseFindings(const Reconciliation& reconciliation);
std::vector<Json::Field> reconciliationFields(const Reconciliation& reconciliation,
                                              const ProviderBalances& stated);

// Every finding, under the gap and the tie-out. It refers to `reconciliation`, which must outlive it.
Document reconciliationDocument(Store& store, const Reconciliation& reconciliation,
                                const ProviderBalances& stated);
ReconciliationRecord recordOf(const Reconciliation& reconciliation, const ProviderBalances& stated,
                              const QString& person);

} // namespace hl
