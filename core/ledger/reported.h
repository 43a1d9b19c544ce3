#pragma once

#include "domain/booking.h"
#include "store/transaction.h"

namespace hl {

// Movements that a person books from a provider's report, and the webhooks that turn up for them later.

// The type of a report's row that is none of the standard movements.
inline constexpr const char* otherMovement = "other";

// A refund that is known only from its charge's running total goes by the charge's id.
bool isFromRunningTotal(const QString& source, const Movement& movement);

// Appends the entry unless its movement was booked from a report before, and returns its number or 0.
// For a refund that events may know only through its charge, `chargeSubject` is that charge's subject, or 0 if
// the report does not say.
EntryId bookFromReport(Transaction& transaction, const Entry& entry, std::optional<Token> chargeSubject = {});

// Notes that an entry posted by hand is this movement, which a report has shown.
void nameHandEntry(Transaction& transaction, const QString& source, const Movement& movement, EntryId entry);

// Takes out the bookings that were made from a report. Throws Refusal if one disagrees with what was made.
void dropReported(Transaction& transaction, const QString& source, const std::vector<Claim>& claims,
                  std::vector<Booking>& additions);

} // namespace hl
