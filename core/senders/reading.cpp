#include "senders/reading.h"

namespace hl {

QString Reading::meaning() const {
    QStringList parts{type};
    for (const Claim& claim : claims) {
        // These two vary with the API version that an endpoint asks for.
        if (claim.kind == ClaimKind::Released || claim.flow.amount.minor == 0)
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

} // namespace hl
