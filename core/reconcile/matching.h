#pragma once

#include "reconcile/finding.h"

namespace hl {

// Puts each row, and each of the ledger's items in the period, into exactly one finding.
std::vector<Finding> matchRows(LedgerSide& ledger, const ProviderReport& report, const Source& source);

} // namespace hl
