#pragma once

#include "domain/source.h"
#include "senders/json.h"
#include "senders/reading.h"

namespace hl {

// How many decimals Stripe sends a currency with. Throws BadInput where its docs leave that in doubt.
int stripeDecimals(Currency currency);

// Fills in what a Stripe event says about money.
void readStripeEvent(const Source& source, const JsonValue& event, Reading& reading);

} // namespace hl
