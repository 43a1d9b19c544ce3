#pragma once

#include "reconcile/tie_out.h"
#include "store/transaction.h"

#include <set>

namespace hl {

// An entry that a report calls for. Nothing is booked until a person asks.
struct Offer {
    enum class Kind : quint8 { Opening, Missing, Fees, Conversions };

    Kind kind = Kind::Fees;
    Money amount; // As the report gives it.
    Entry entry;  // Or, with `voids` set, the void that is called for.
    std::optional<Token> chargeSubject;
};
constexpr auto namesOf(Offer::Kind /*unused*/) {
    return std::array{"opening", "missing", "fees", "conversions"};
}

std::vector<Offer> offersFor(const Reconciliation& reconciliation, const ProviderBalances& stated);

// For each kind, in their order, a line such as "Fees: 12 (8.40 EUR)", or nothing.
QStringList describeOffers(const std::vector<Offer>& offers);

struct BookedOffers {
    qint64 entries = 0;
    qint64 inClosedPeriod = 0;
    [[nodiscard]] QString summary() const;
};

// Compares again inside the transaction, and books what is still called for.
BookedOffers bookOffers(Transaction& transaction, const Source& source,
                        const std::shared_ptr<const ProviderReport>& report, const ProviderBalances& stated,
                        const std::set<Offer::Kind>& kinds, const QString& person);

} // namespace hl
