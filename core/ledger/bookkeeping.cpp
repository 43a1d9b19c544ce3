#include "ledger/bookkeeping.h"

#include "ledger/journal.h"
#include "ledger/reported.h"
#include "store/claims.h"
#include "store/entries.h"
#include "store/settings.h"

namespace hl {

namespace {

// Dropping these keeps a movement's history short, however many events repeat it.
bool addsNothing(const Claim& claim, const std::vector<Claim>& known) {
    const bool onlyEarliestCounts = claim.kind == ClaimKind::Moved || claim.kind == ClaimKind::Undone;
    return onlyEarliestCounts && std::ranges::any_of(known, [&](const Claim& other) {
               return other.kind == claim.kind && other.movement == claim.movement &&
                      other.flow == claim.flow && other.at <= claim.at && other.statedAt <= claim.statedAt &&
                      (claim.aliases.empty() || claim.aliases == other.aliases);
           });
}

// A movement keeps the names that it was first booked under, so that renaming changes only new money.
Flow flowInOwnNames(Transaction& transaction, const Source& source, const Claim& claim,
                    const std::vector<Claim>& known) {
    const auto under = [&](const Source& names) {
        return Flow{names.renamed(claim.flow.debit), names.renamed(claim.flow.credit), claim.flow.amount};
    };
    const auto sameAccounts = [](const Flow& a, const Flow& b) {
        return a.debit == b.debit && a.credit == b.credit;
    };
    Flow present = under(source);
    const auto earlier = std::ranges::find_if(known, [&](const Claim& other) {
        const bool isPooled = other.kind == ClaimKind::Pooled || claim.kind == ClaimKind::Pooled;
        return other.flow.amount.minor != 0 && other.kind != ClaimKind::Released &&
               other.movement.type == claim.movement.type &&
               (isPooled || other.movement.id == claim.movement.id);
    });
    if (earlier != known.end() && !sameAccounts(earlier->flow, present))
        for (const SourceVersion& version : sourceHistory(transaction.store(), source.name))
            if (sameAccounts(earlier->flow, under(version.source)))
                return under(version.source);
    return present;
}

QString descriptionOf(const Booking& booking) {
    if (!booking.description.isEmpty())
        return booking.description;
    const QString type = asText(booking.movement.type);
    return type.left(1).toUpper() + type.mid(1) + u' ' + shortened(booking.movement.id, 100);
}

} // namespace

void bookClaims(Transaction& transaction, const Source& source, DeliveryId delivery,
                std::vector<Claim> claims) {
    if (claims.empty())
        return;
    SubjectHistory history = readSubject(transaction, claims.front().movement.subject);
    // Settling compares each with the others, and would hold up every sender.
    constexpr size_t mostClaims = 2000;
    if (history.claims.size() + claims.size() > mostClaims)
        throw Refusal("This would make more than 2,000 statements about one movement and what depends on it.");
    for (Claim& claim : claims)
        claim.flow = flowInOwnNames(transaction, source, claim, history.claims);
    std::erase_if(claims, [&](const Claim& claim) { return addsNothing(claim, history.claims); });
    for (Claim& claim : claims) {
        claim.delivery = delivery;
        history.claims.push_back(claim);
    }
    Settlement settlement =
        settle(bookingsFor(history.claims), std::move(history.booked), transaction.store().zone());
    dropReported(transaction, source.name, history.claims, settlement.additions);
    std::vector<Posting> added;
    for (const Booking& booking : settlement.additions)
        std::ranges::move(booking.flow.postings(), std::back_inserter(added));
    checkRoomFor(transaction, added);

    appendClaims(transaction, claims);
    const auto appendUndo = [&](const Entry& original, const Undo& undo) {
        Entry reversal = voidOf(original, undo.at, undo.reason);
        reversal.delivery = undo.delivery != 0 ? undo.delivery : delivery;
        appendEntry(transaction, reversal);
    };
    for (const auto& [original, undo] : settlement.voids)
        appendUndo(original, undo);
    for (const Booking& booking : settlement.additions) {
        Entry entry{.effectiveAt = booking.at,
                    .description = descriptionOf(booking),
                    .postings = booking.flow.postings(),
                    .source = source.name,
                    .movement = booking.movement,
                    .delivery = booking.delivery != 0 ? booking.delivery : delivery};
        entry.id = appendEntry(transaction, entry);
        if (booking.undo)
            appendUndo(entry, *booking.undo);
    }
}

} // namespace hl
