#pragma once

#include "store/transaction.h"

namespace hl {

// The closing of the books through the end of a day, or the reopening of the latest such period.
struct Close {
    bool isReopening = false;
    Instant through;
    QString person;
    QString note;    // What closing warned of, or the reason for reopening.
    QByteArray head; // The chain's head just before.
    Position position = 0;
    Instant at;
    EntryId lastEntry = 0;
};

inline constexpr Instant neverClosed = Instant::min();

void appendClose(Transaction& transaction, const Close& close);
std::vector<Close> readCloses(Database& database); // Oldest first.

// The closes that had not been reopened at `position`, earliest period first.
std::vector<Close> standingCloses(const std::vector<Close>& closes, Position position);
Instant closedThrough(const std::vector<Close>& closes, Position position);
Instant closedThrough(Transaction& transaction);

// A record that adds nothing, so that what was known before it is final.
void appendMarker(Transaction& transaction, const char* purpose);

} // namespace hl
