#pragma once

#include "domain/entry.h"
#include "domain/names.h"

namespace hl {

// An amount from one account to another.
struct Flow {
    QString debit;
    QString credit;
    Money amount;

    [[nodiscard]] Flow swapped() const { return {credit, debit, amount}; }
    [[nodiscard]] std::vector<Posting> postings() const { return {{debit, amount}, {credit, -amount}}; }
    bool operator==(const Flow&) const = default;
};

enum class ClaimKind : quint8 {
    Moved,    // The movement happened at `at`, for an amount that never changes.
    Reached,  // Its running total rose to the amount at `at`.
    Shown,    // Its running total stood at the amount when the event was made; the movement began at `at`.
    Undone,   // It was undone when the event was made; it began at `at`.
    Pooled,   // All movements of this type, named or not, came to the amount when the event was made.
    Released, // A movement of this type and amount, dated up to `at`, is not to be booked.
};
constexpr auto namesOf(ClaimKind /*unused*/) {
    return std::array{"moved", "reached", "shown", "undone", "pooled", "released"};
}

// One thing an event says about a movement. What is booked depends on the set of claims, never on their order.
struct Claim {
    ClaimKind kind = ClaimKind::Moved;
    Movement movement;
    Flow flow;
    Instant at;
    Instant statedAt;
    QString note;               // The entry's description, or the reason for an undo.
    std::vector<Token> aliases; // What other events may call this movement.
    DeliveryId delivery = 0;
};

} // namespace hl
