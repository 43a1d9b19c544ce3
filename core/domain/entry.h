#pragma once

#include "domain/instant.h"
#include "domain/money.h"

#include <vector>

namespace hl {

// Numbers start at 1, so 0 means none.
using EntryId = qint64;
using DeliveryId = qint64;
using Position = qint64;

// A short, stable stand-in for a sender's id, for indexes that stay small.
using Token = qint64;

// One real flow of money. Movements that depend on each other, such as a charge and its refunds,
// share a subject.
struct Movement {
    Token subject = 0;
    QByteArray type;
    QByteArray id;
    bool operator==(const Movement&) const = default;
};

struct Posting {
    QString account;
    Money amount; // Debits are positive.
    bool operator==(const Posting&) const = default;
};

struct Entry {
    EntryId id = 0;
    Position position = 0;
    Instant recordedAt;
    Instant effectiveAt;
    QString description;
    std::vector<Posting> postings;

    QString source;
    Movement movement;
    DeliveryId delivery = 0;
    QString person; // Empty when a sender's event caused the entry.
    QString reason;
    EntryId voids = 0;
    EntryId replaces = 0;
    EntryId voidedBy = 0; // As of the moment it was read for.
    bool isLate = false;  // Its period was closed when it was recorded.

    // The sum of the debits in the first posting's currency.
    [[nodiscard]] Money amount() const;
    [[nodiscard]] QStringList debited() const;
    [[nodiscard]] QStringList credited() const;
    [[nodiscard]] std::vector<Posting> reversed() const;
};

// Each throws Refusal.
void checkAccountName(const QString& name);
void checkBalanced(const std::vector<Posting>& postings);

// Whether `account` is `parent` or below it.
bool isWithin(const QString& account, const QString& parent);

} // namespace hl
