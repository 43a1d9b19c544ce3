#pragma once

#include "domain/source.h"
#include "senders/reading.h"
#include "store/concerns.h"

namespace hl {

// An event as its sender's code read it, and the delivery that brought it.
struct Event {
    Source source;
    DeliveryId delivery = 0;
    Reading reading;
};

// Reads a stored delivery again, with today's code and settings.
Event rereadEvent(Store& store, DeliveryId delivery);

// Does a new event's work, and that of anything that was waiting for it.
// Throws Refusal, before writing anything, if the event must be held.
void applyEvent(Transaction& transaction, const Event& event);

std::vector<Concern> voidsWaitingFor(Transaction& transaction, const Event& event);

// False, with nothing written, while the event to be voided has not come or is held.
bool applyVoidOrder(Transaction& transaction, const Event& event);

} // namespace hl
