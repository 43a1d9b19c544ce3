#pragma once

#include "domain/claim.h"
#include "domain/source.h"
#include "store/transaction.h"

namespace hl {

// Adds claims about one subject and appends whatever entries and voids follow from all its claims together.
// Throws Refusal, before writing anything, if they cannot be booked safely.
void bookClaims(Transaction& transaction, const Source& source, DeliveryId delivery, std::vector<Claim> claims);

} // namespace hl
