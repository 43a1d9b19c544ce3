#include "ledger/reported.h"

#include "domain/digest.h"
#include "domain/text.h"
#include "ledger/journal.h"
#include "store/concerns.h"
#include "store/entries.h"
#include "store/reported.h"

#include <set>

namespace hl {

using namespace std::chrono_literals;

namespace {
// A fee is named after its movement, as ID or ID/PART.
Token nameToken(const QString& source, const Movement& movement) {
    const qsizetype slash = movement.type == "fee" ? movement.id.lastIndexOf('/') : -1;
    return aliasFor(source, slash > 0 ? movement.id.first(slash) : movement.id);
}

Token refundDayToken(const QString& source, Instant at) {
    return tokenFor(source, "refund day", QByteArray::number(toSeconds(at) / 86'400));
}

struct Candidate {
    Entry entry;
    bool isSameMovement = false; // Otherwise it is only like it.
};

std::vector<Candidate> candidatesFor(Transaction& transaction, const QString& source,
                                     const std::vector<Claim>& claims, const Booking& booking) {
    const Movement& movement = booking.movement;
    std::vector<Candidate> candidates;
    std::vector names{nameToken(source, movement), aliasFor(source, movement.id)};
    for (const Claim& claim : claims)
        if (claim.movement == movement)
            names.insert(names.end(), claim.aliases.begin(), claim.aliases.end());
    for (Entry& entry : reportedUnder(transaction, names))
        if (entry.movement.type == movement.type ||
            (entry.movement.type.isEmpty() && movement.type != "fee" &&
             !isFromRunningTotal(source, movement)) ||
            (entry.movement.type == otherMovement && movement.type != "fee"))
            candidates.push_back({std::move(entry), true});
    if (movement.type != "refund")
        return candidates;

    const bool isUnnamed = isFromRunningTotal(source, movement);
    const auto isNear = [&](const Entry& entry) {
        return std::chrono::abs(entry.effectiveAt - booking.at) <= 24h && booking.at <= entry.recordedAt;
    };
    for (Entry& entry : reportedUnder(transaction, std::array{movement.subject}))
        if (isUnnamed || (isNear(entry) && entry.movement.id.contains('/')))
            candidates.push_back({std::move(entry), isUnnamed});
    for (const auto shift : {-24h, 0h, 24h})
        for (Entry& entry : reportedUnder(transaction, std::array{refundDayToken(source, booking.at + shift)}))
            if (isUnnamed && isNear(entry)) // A smaller one may be part of this total.
                candidates.push_back({entry, entry.amount().currency == booking.flow.amount.currency &&
                                                 entry.amount().minor < booking.flow.amount.minor});
    return candidates;
}

[[noreturn]] void disagreesWithReport(const Booking& booking, const Entry& entry) {
    throw Refusal(fill("This event %1 %2 %3 (%4, debit %5, credit %6), but a person booked it from a report in "
                       "entry %7, as %8.",
                       booking.undo ? "undoes" : "books", booking.movement.type, shortened(booking.movement.id),
                       booking.flow.amount.withCode(), booking.flow.debit, booking.flow.credit, entry.id,
                       entry.amount().withCode()));
}
} // namespace

bool isFromRunningTotal(const QString& source, const Movement& movement) {
    return movement.type == "refund" && (movement.subject == subjectFor(source, movement.id, false) ||
                                         movement.subject == subjectFor(source, movement.id, true));
}

EntryId bookFromReport(Transaction& transaction, const Entry& entry, std::optional<Token> chargeSubject) {
    checkRoomFor(transaction, entry.postings);
    const EntryId id = transaction.tally().entries + 1;
    const std::array name{nameToken(entry.source, entry.movement)};
    if (!appendReported(transaction, name.front(), entry.movement, id))
        return 0;
    if (chargeSubject)
        appendReported(transaction,
                       *chargeSubject != 0 ? *chargeSubject : refundDayToken(entry.source, entry.effectiveAt),
                       entry.movement, id);
    appendEntry(transaction, entry);
    for (const Concern& waiting : concernsWaitingFor(transaction, name))
        if (!waiting.decision && entry.movement.type == "payment")
            appendDecision(transaction, waiting.id, {.note = fill("Entry %1 booked it from a report.", id)});
    transaction.seal();
    return id;
}

void nameHandEntry(Transaction& transaction, const QString& source, const Movement& movement, EntryId entry) {
    appendReported(transaction, nameToken(source, movement), movement, entry);
}

void dropReported(Transaction& transaction, const QString& source, const std::vector<Claim>& claims,
                  std::vector<Booking>& additions) {
    if (additions.empty() || !hasReportedMovements(transaction))
        return;
    std::set<EntryId> taken;
    std::erase_if(additions, [&](const Booking& booking) {
        for (const auto& [entry, isSameMovement] : candidatesFor(transaction, source, claims, booking)) {
            if (!std::ranges::is_permutation(entry.postings, booking.flow.postings()) ||
                !taken.insert(entry.id).second)
                continue;
            if (booking.undo && entry.voidedBy == 0)
                disagreesWithReport(booking, entry);
            return true;
        }
        return false;
    });
    for (const Booking& booking : additions)
        for (const auto& [entry, isSameMovement] : candidatesFor(transaction, source, claims, booking))
            if (isSameMovement && entry.voidedBy == 0 && !taken.contains(entry.id))
                disagreesWithReport(booking, entry);
}

} // namespace hl
