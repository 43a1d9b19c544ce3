#pragma once

#include "store/transaction.h"

namespace hl {

// Notes that an entry books this movement from a provider's report, under a token that a late event can find
// it by. False if that is noted already: the unique key decides.
bool appendReported(Transaction& transaction, Token token, const Movement& movement, EntryId entry);

bool hasReportedMovements(Transaction& transaction);
std::vector<Entry> reportedUnder(Transaction& transaction, std::span<const Token> tokens);

} // namespace hl
