#pragma once

#include "domain/settlement.h"
#include "store/transaction.h"

namespace hl {

// All that the ledger holds about one subject.
struct SubjectHistory {
    std::vector<Claim> claims;
    std::vector<Booked> booked;
};

SubjectHistory readSubject(Transaction& transaction, Token subject);
void appendClaims(Transaction& transaction, const std::vector<Claim>& claims);

// Whether a stored claim goes by any of these aliases.
bool isAliasClaimed(Transaction& transaction, std::span<const Token> aliases);

// Recomputes the subject and alias indexes, and reports each that differs.
void checkClaimIndexes(Store& store, const std::function<void(const QString&)>& report);

} // namespace hl
