#pragma once

#include "domain/claim.h"

namespace hl {

// The event shows that money moved, but only another event can book it.
struct Expectation {
    std::vector<Token> aliases;
    QString description;
};

// The event undoes whatever another event of its source booked.
struct VoidOrder {
    QByteArray targetKey;
    QString reason;
    Instant at;
};

// What a sender's code makes of one request.
struct Reading {
    QByteArray key;
    bool keyIsIdempotencyHeader = false;
    QString type;

    std::vector<Claim> claims; // All of one subject.
    std::optional<Expectation> expectation;
    std::optional<VoidOrder> voidOrder;

    QString heldBecause; // Set, with no claims, when the money cannot be read safely.
    Movement movement;   // These three say what the event is about, as far as is known, even when it is held.
    std::optional<Instant> occurredAt;
    std::optional<Currency> currency;

    // Type, movements, amounts, currencies and accounts in words; never a time or a description.
    // Two copies of an event are duplicates when this is equal.
    [[nodiscard]] QString meaning() const;
    // The type and amounts alone: "payment of 18.00 EUR".
    [[nodiscard]] QString gist() const;
};

} // namespace hl
