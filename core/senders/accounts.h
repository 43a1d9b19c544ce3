#pragma once

#include "domain/claim.h"

namespace hl {

// The accounts that every sender books to, by type of movement: payment, refund, fee, dispute or payout.
// A negative amount runs the other way. Test-mode money stays apart, under "Test:".
std::optional<Flow> standardFlow(const QByteArray& type, const QString& source, Money amount,
                                 bool isTest = false);

} // namespace hl
