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

// Whether a stored claim, or a movement booked from a report, goes by any of these aliases.
bool isAliasClaimed(Transaction& transaction, std::span<const Token> aliases);

// The aliases that claims dated in the span give to their movements.
void forEachAlias(Store& store, const Span& dated, Position position,
                  const std::function<void(Token, const Movement&)>& take);

void checkAliases(Store& store, const std::function<void(const QString&)>& report);

} // namespace hl
