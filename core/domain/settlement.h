#pragma once

#include "domain/booking.h"
#include "domain/zone.h"

namespace hl {

// An entry of the subject that is not itself a void, with its void if it has one.
struct Booked {
    Entry entry;
    std::optional<Entry> voided;
};

// What to append so that the ledger agrees with the bookings at the end of every day.
struct Settlement {
    std::vector<std::pair<Entry, Undo>> voids;
    std::vector<Booking> additions;
};

// Throws Refusal if that would overrule a person's void, correction or posting.
Settlement settle(std::vector<Booking> wanted, std::vector<Booked> booked, const Zone& zone);

} // namespace hl
