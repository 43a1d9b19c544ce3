#pragma once

#include "domain/claim.h"

namespace hl {

struct Undo {
    Instant at;
    QString reason;
    DeliveryId delivery = 0;
};

// A dated amount that belongs in the ledger, and when it stopped being true, if it did.
struct Booking {
    Movement movement;
    Flow flow;
    Instant at;
    QString description;
    DeliveryId delivery = 0;
    std::optional<Undo> undo;
};

// What one subject's claims add up to, earliest first. Throws Refusal when they contradict each other.
std::vector<Booking> bookingsFor(std::vector<Claim> claims);

} // namespace hl
