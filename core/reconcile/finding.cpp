#include "reconcile/finding.h"

namespace hl {

std::optional<Money> Finding::reported(Money ReportRow::* part) const {
    if (rows.empty())
        return std::nullopt;
    Money sum{0, rows.front()->gross.currency};
    for (const ReportRow* row : rows)
        sum.minor += (row->*part).minor;
    return sum;
}

std::optional<Money> Finding::booked() const {
    if (items.empty())
        return std::nullopt;
    const auto live =
        std::ranges::find_if(items, [](const LedgerItem& item) { return item.amount.minor != 0; });
    Money sum{0, (live != items.end() ? *live : items.front()).amount.currency};
    for (const LedgerItem& item : items)
        sum.minor += item.amount.currency == sum.currency ? item.amount.minor : 0;
    return sum;
}

Money Finding::bookedFee() const {
    Money sum{0, fees.empty() ? Currency() : fees.front().amount.currency};
    for (const LedgerItem& fee : fees)
        sum.minor -= fee.amount.currency == sum.currency ? fee.amount.minor : 0;
    return sum;
}

bool Finding::hasUnbookedFee() const {
    return fees.empty() && reported(&ReportRow::fee).value_or(Money()).minor != 0;
}

} // namespace hl
