#include "domain/booking.h"

#include <map>
#include <set>
#include <span>

namespace hl {

namespace {

using Claims = std::vector<const Claim*>;

Claims ofKind(const Claims& claims, std::initializer_list<ClaimKind> kinds) {
    Claims found;
    std::ranges::copy_if(claims, std::back_inserter(found),
                         [&](const Claim* claim) { return std::ranges::count(kinds, claim->kind) > 0; });
    return found;
}

[[noreturn]] void contradiction(const Claim& one, const Claim& other) {
    const auto describe = [](const Flow& flow) {
        return fill("%1 (debit %2, credit %3)", flow.amount.withCode(), flow.debit, flow.credit);
    };
    throw Refusal(fill("Two events disagree about %1 %2: %3 and %4.", one.movement.type,
                       shortened(one.movement.id), describe(one.flow), describe(other.flow)));
}

Booking bookingOf(const Claim& claim, qint64 minor, Instant at) {
    Booking booking{claim.movement, claim.flow, at, claim.note, claim.delivery, {}};
    booking.flow.amount.minor = minor;
    return booking;
}

// Each rise of a running total is a booking. An event that reports the rise dates it better than one
// that only shows the total.
std::vector<Booking> risesOf(const Claims& totals) {
    std::map<qint64, Claims> byTotal;
    for (const Claim* claim : totals) {
        if (claim->flow.amount.currency != totals[0]->flow.amount.currency)
            contradiction(*totals[0], *claim);
        byTotal[claim->flow.amount.minor].push_back(claim);
    }
    std::vector<Booking> rises;
    const Claim* below = nullptr;
    for (const auto& [total, claims] : byTotal) {
        if (below != nullptr && below->statedAt > claims.front()->statedAt)
            contradiction(*claims.front(), *below);
        const Claims reports = ofKind(claims, {ClaimKind::Reached});
        const Claim& best =
            reports.empty() ? *claims.front() : **std::ranges::min_element(reports, {}, &Claim::at);
        const Instant at = reports.empty() && below != nullptr ? best.statedAt : best.at;
        rises.push_back(bookingOf(best, total - (below != nullptr ? below->flow.amount.minor : 0), at));
        below = claims.front();
    }
    return rises;
}

std::vector<Booking> movementBookings(const Claims& claims) {
    std::vector<Booking> bookings = risesOf(ofKind(claims, {ClaimKind::Reached, ClaimKind::Shown}));
    if (const Claims moves = ofKind(claims, {ClaimKind::Moved}); !moves.empty()) {
        for (const Claim* move : moves)
            if (move->flow != moves.front()->flow)
                contradiction(*moves.front(), *move);
        for (const Claim* undo : ofKind(claims, {ClaimKind::Undone}))
            if (undo->flow.amount != moves.front()->flow.amount)
                contradiction(*moves.front(), *undo);
        const Claim& earliest = **std::ranges::min_element(moves, {}, &Claim::at);
        bookings.push_back(bookingOf(earliest, earliest.flow.amount.minor, earliest.at));
    }
    if (const Claims undos = ofKind(claims, {ClaimKind::Undone}); !undos.empty())
        for (Booking& booking : bookings)
            booking.undo = Undo{std::max(undos[0]->statedAt, booking.at), undos[0]->note, undos[0]->delivery};
    return bookings;
}

void dropRelease(const Claims& releases, std::vector<Booking>& named) {
    if (releases.empty())
        return;
    // A capture shrinks what is left to release, so the smallest claim is the last word.
    const Claim& release = **std::ranges::min_element(
        releases, {}, [](const Claim* claim) { return std::pair(claim->flow.amount.minor, claim->at); });
    const auto found = std::ranges::find_if(named, [&](const Booking& booking) {
        return booking.flow.amount == release.flow.amount && booking.at <= release.at;
    });
    if (found != named.end())
        named.erase(found);
}

// The part of the newest pooled total at `at` that no named movement explains, and the claim that says so.
std::pair<qint64, const Claim*> unexplainedAt(Instant at, const Claims& claims,
                                              std::span<const Booking> named) {
    const Claim* total = nullptr;
    for (const Claim* claim : ofKind(claims, {ClaimKind::Pooled}))
        if (claim->statedAt <= at)
            total = claim;
    if (total == nullptr)
        return {0, nullptr};
    qint64 rest = total->flow.amount.minor;
    const Claim* cause = total;
    std::set<QByteArray> failed;
    for (const Claim* undo : ofKind(claims, {ClaimKind::Undone})) {
        const bool wasInTotal = failed.insert(undo->movement.id).second && undo->at <= total->statedAt &&
                                undo->statedAt >= total->statedAt && undo->flow.amount.minor <= rest;
        if (wasInTotal && undo->statedAt <= at) {
            rest -= undo->flow.amount.minor;
            cause = undo;
        }
    }
    for (const Booking& booking : named)
        if (booking.at <= at && (!booking.undo || booking.undo->at > at))
            rest = std::max<qint64>(0, rest - booking.flow.amount.minor);
    return {rest, cause};
}

// Books whatever pooled totals hold beyond the named movements, following it as it rises and falls.
std::vector<Booking> pooledBookings(const Claims& claims, std::span<const Booking> named) {
    const Claims totals = ofKind(claims, {ClaimKind::Pooled});
    if (totals.empty())
        return {};
    std::set<Instant> times;
    for (const Claim* claim : ofKind(claims, {ClaimKind::Pooled, ClaimKind::Moved, ClaimKind::Undone})) {
        if (claim->flow.amount.currency != totals[0]->flow.amount.currency)
            contradiction(*totals[0], *claim);
        times.insert({claim->at, claim->statedAt});
    }
    std::vector<Booking> lots;
    qint64 booked = 0;
    for (const Instant at : times) {
        const auto [wanted, cause] = unexplainedAt(at, claims, named);
        while (booked > wanted) {
            const qint64 fall = booked - wanted;
            const auto lot = std::ranges::max_element(lots, {}, [&](const Booking& each) {
                return std::tuple(!each.undo, each.flow.amount.minor == fall, each.at);
            });
            const bool failed = cause->kind == ClaimKind::Undone;
            lot->undo = Undo{at, failed ? cause->note : "The sender's running total changed", cause->delivery};
            booked -= lot->flow.amount.minor;
        }
        if (wanted > booked) {
            const auto newest = std::ranges::upper_bound(totals, at, {}, &Claim::statedAt) - 1;
            lots.push_back(bookingOf(**newest, wanted - booked, at));
        }
        booked = wanted;
    }
    return lots;
}

// A fee is named after its movement, as ID or ID/PART, and is undone with it.
void undoFeesOfUndone(std::vector<Booking>& all) {
    std::map<QByteArray, Undo> undone;
    for (const Booking& booking : all)
        if (booking.undo && booking.movement.type != "fee")
            undone.emplace(booking.movement.id, *booking.undo);
    for (Booking& fee : all) {
        if (fee.movement.type != "fee" || fee.undo)
            continue;
        if (const auto parent = undone.find(fee.movement.id.split('/').front()); parent != undone.end())
            fee.undo =
                Undo{std::max(parent->second.at, fee.at), parent->second.reason, parent->second.delivery};
    }
}

} // namespace

std::vector<Booking> bookingsFor(std::vector<Claim> claims) {
    // By event time; in one second, the higher total counts as the newer.
    std::ranges::stable_sort(
        claims, {}, [](const Claim& claim) { return std::pair(claim.statedAt, claim.flow.amount.minor); });
    std::map<QByteArray, Claims> byType;
    for (const Claim& claim : claims)
        byType[claim.movement.type].push_back(&claim);

    std::vector<Booking> all;
    for (const auto& [type, ofType] : byType) {
        std::map<QByteArray, Claims> byMovement;
        for (const Claim* claim : ofType)
            byMovement[claim->movement.id].push_back(claim);
        std::vector<Booking> named;
        for (const auto& [id, ofMovement] : byMovement)
            std::ranges::move(movementBookings(ofMovement), std::back_inserter(named));
        std::ranges::stable_sort(named, {}, &Booking::at);
        dropRelease(ofKind(ofType, {ClaimKind::Released}), named);
        std::ranges::move(pooledBookings(ofType, named), std::back_inserter(all));
        std::ranges::move(named, std::back_inserter(all));
    }
    undoFeesOfUndone(all);
    std::ranges::stable_sort(all, {}, &Booking::at);
    return all;
}

} // namespace hl
