#include "senders/reading.h"

namespace hl {

namespace {
// The others come and go with the API version that an endpoint asks for.
bool isAboutMoney(const Claim& claim) {
    return claim.kind != ClaimKind::Released && claim.flow.amount.minor != 0;
}
} // namespace

QString Reading::meaning() const {
    QStringList parts{type};
    for (const Claim& claim : claims) {
        if (!isAboutMoney(claim))
            continue;
        parts << fill("%1 %2 %3, debit %4, credit %5", claim.movement.id, nameOf(claim.kind),
                      claim.flow.amount.withCode(), claim.flow.debit, claim.flow.credit);
    }
    if (voidOrder)
        parts << "of " + asText(voidOrder->targetKey);
    if (!heldBecause.isEmpty())
        parts << asText(movement.id) << heldBecause;
    return parts.join("; ");
}

QString Reading::gist() const {
    QStringList amounts;
    for (const Claim& claim : claims)
        if (isAboutMoney(claim))
            amounts << claim.flow.amount.withCode();
    if (!heldBecause.isEmpty())
        return fill("%1 that cannot be read (%2)", type, heldBecause);
    return amounts.isEmpty() ? type : fill("%1 of %2", type, amounts.join(" and "));
}

} // namespace hl
