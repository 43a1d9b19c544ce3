#include "reports/copies.h"

namespace hl {

Totals CopyCounter::extraAt(Store& store, DeliveryId lastDelivery, Instant effectiveThrough,
                            const Progress& progress) {
    constexpr qint64 stretch = 2048;
    if (std::exchange(m_effectiveThrough, effectiveThrough) != effectiveThrough)
        m_stretches.clear();
    const auto totalsOf = [&](DeliveryId after, DeliveryId last) {
        Totals totals(std::ssize(store.accounts.all()));
        forEachDuplicateLine(store, after, last, [&](const Line& line) {
            if (line.effectiveAt <= effectiveThrough)
                totals.add(line);
        });
        return totals;
    };
    const qint64 whole = lastDelivery / stretch;
    for (qint64 next = std::ssize(m_stretches); next < whole; ++next) {
        progress(next, whole);
        const Totals totals = totalsOf(next * stretch, (next + 1) * stretch);
        m_stretches.emplace_back();
        for (const AccountId account : totals.usedAccounts())
            m_stretches.back().emplace_back(account, totals.of(account));
    }
    Totals extra = totalsOf(whole * stretch, lastDelivery);
    for (const auto& totals : std::span(m_stretches).first(size_t(whole)))
        for (const auto& [account, sides] : totals)
            extra.add(account, sides);
    return extra;
}

std::vector<Money> turnoverOf(Store& store, const Totals& totals) {
    std::map<Currency, quint64> debits;
    for (const AccountId account : totals.usedAccounts())
        debits[store.accounts.at(account).currency] += totals.of(account).debits;
    std::vector<Money> amounts;
    amounts.reserve(debits.size());
    for (const auto& [currency, minor] : debits)
        amounts.push_back({qint64(minor), currency});
    return amounts;
}

} // namespace hl
