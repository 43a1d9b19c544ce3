#include "domain/settlement.h"

namespace hl {

namespace {

bool isByPerson(const Booked& booked) {
    return !booked.entry.person.isEmpty();
}
bool isOverruled(const Booked& booked) {
    return booked.voided && !booked.voided->person.isEmpty();
}
bool isPin(const Booked& booked) {
    return isByPerson(booked) || isOverruled(booked);
}

bool movesSameMoney(const Entry& entry, const Booking& booking) {
    return entry.movement.type == booking.movement.type &&
           std::ranges::is_permutation(entry.postings, booking.flow.postings());
}

// Removes each pair that `fits` from both lists and reports it. Pairs of one movement go first; the second
// pass lets a refund that was booked from a running total stand for the refund object that came later.
template <class Fits, class Paired>
void pairOff(std::vector<Booked>& booked, std::vector<Booking>& wanted, Fits fits, Paired paired) {
    for (const bool sameId : {true, false})
        std::erase_if(booked, [&](const Booked& each) {
            const auto found = std::ranges::find_if(wanted, [&](const Booking& booking) {
                return (!sameId || each.entry.movement.id == booking.movement.id) &&
                       movesSameMoney(each.entry, booking) && fits(each, booking);
            });
            if (found == wanted.end())
                return false;
            paired(each, *found);
            wanted.erase(found);
            return true;
        });
}

[[noreturn]] void overrules(const Booked& pin) {
    const Entry& decision = pin.voided && isOverruled(pin) ? *pin.voided : pin.entry;
    throw Refusal(fill("This event changes %1 %2, which a person settled in entry %3.", pin.entry.movement.type,
                       shortened(pin.entry.movement.id), decision.id));
}

std::vector<Booked> takeOut(std::vector<Booked>& booked, bool (*isWanted)(const Booked&)) {
    std::vector<Booked> taken;
    std::ranges::copy_if(booked, std::back_inserter(taken), isWanted);
    std::erase_if(booked, isWanted);
    return taken;
}

// A void cannot be voided, so an entry and void that stood for the wrong days get a mirror-image pair.
void cancelStalePairs(const std::vector<Booked>& stale, std::vector<Booking>& additions, const Zone& zone) {
    std::vector<Booking> mirrors;
    for (const auto& [entry, voided] : stale) {
        if (!voided || zone.date(voided->effectiveAt) == zone.date(entry.effectiveAt))
            continue;
        const auto cancelled = std::ranges::find_if(mirrors, [&](const Booking& mirror) {
            return movesSameMoney(entry, mirror) && mirror.at == entry.effectiveAt && mirror.undo &&
                   mirror.undo->at == voided->effectiveAt;
        });
        if (cancelled != mirrors.end()) {
            mirrors.erase(cancelled);
            continue;
        }
        const QString text =
            fill("Cancels entries %1 and %2, which a later event dated anew", entry.id, voided->id);
        const Flow flow{entry.credited().value(0), entry.debited().value(0), entry.amount()};
        mirrors.push_back(
            {entry.movement, flow, entry.effectiveAt, text, 0, Undo{voided->effectiveAt, text, 0}});
    }
    additions.insert(additions.begin(), mirrors.begin(), mirrors.end());
}

} // namespace

Settlement settle(std::vector<Booking> wanted, std::vector<Booked> booked, const Zone& zone) {
    std::vector<Booked> pins;
    std::ranges::copy_if(booked, std::back_inserter(pins), isPin);
    std::vector<Booked> byHand = takeOut(booked, isByPerson);
    std::vector<Booked> overruled = takeOut(booked, isOverruled);
    // Two events for one movement are often seconds apart; that is no reason to book it again.
    const auto sameDay = [&](Instant a, Instant b) { return a == b || zone.date(a) == zone.date(b); };
    const auto always = [](const Booked&, const Booking&) { return true; };
    const auto spareLiveHandEntries = [&](const Booked& each, const Booking& booking) {
        for (const Booked& pin : pins)
            if (booking.undo && !pin.voided && pin.entry.movement == each.entry.movement)
                overrules(pin);
    };

    Settlement settlement;
    pairOff(overruled, wanted, always, spareLiveHandEntries);
    if (!overruled.empty())
        overrules(overruled.front());
    pairOff(
        booked, wanted,
        [&](const Booked& each, const Booking& booking) {
            return each.voided && booking.undo && sameDay(each.entry.effectiveAt, booking.at) &&
                   sameDay(each.voided->effectiveAt, booking.undo->at);
        },
        [](const Booked&, const Booking&) {});
    pairOff(
        booked, wanted,
        [&](const Booked& each, const Booking& booking) {
            return !each.voided && sameDay(each.entry.effectiveAt, booking.at);
        },
        [&](const Booked& each, const Booking& booking) {
            spareLiveHandEntries(each, booking);
            if (booking.undo)
                settlement.voids.emplace_back(each.entry, *booking.undo);
        });

    // What is still live has another date or amount now. A new date alone overrules nobody.
    std::vector<Booking> unbooked = wanted;
    std::vector<Booked> restated = takeOut(booked, [](const Booked& each) { return !each.voided; });
    for (const Booked& each : restated)
        settlement.voids.emplace_back(each.entry, Undo{each.entry.effectiveAt, "Restated by another event", 0});
    pairOff(restated, unbooked, always, spareLiveHandEntries);
    pairOff(byHand, unbooked, always, [&](const Booked& each, const Booking& booking) {
        spareLiveHandEntries(each, booking);
        wanted.erase(std::ranges::find_if(wanted, [&](const Booking& other) {
            return other.movement == booking.movement && other.flow == booking.flow && other.at == booking.at;
        }));
    });
    for (const Booked& pin : pins)
        if (std::ranges::count(unbooked, pin.entry.movement, &Booking::movement) > 0)
            overrules(pin);

    settlement.additions = std::move(wanted);
    cancelStalePairs(booked, settlement.additions, zone);
    return settlement;
}

} // namespace hl
