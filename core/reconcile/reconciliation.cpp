#include "reconcile/reconciliation.h"

#include "reconcile/matching.h"
#include "store/summaries.h"

namespace hl {

namespace {
Reconciliation reconcileAs(Store& store, Reconciliation result, const Progress& progress) {
    LedgerSide ledger(store, result.source, *result.report, result.moment, result.isTest, progress);
    result.findings = matchRows(ledger, *result.report, result.source);
    std::ranges::stable_sort(result.findings, {}, [](const Finding& each) {
        return std::pair(std::min(each.state, Finding::State::Matched), each.at());
    });
    const Span& period = result.report->period;
    for (const auto& [balances, through] :
         {std::pair(&result.opening, period.first - Duration(1)), {&result.closing, period.second}}) {
        const Totals totals = totalsAt(store, result.moment.tally.entries, through);
        for (const AccountId account : totals.usedAccounts())
            if (account < std::ssize(ledger.accounts) && ledger.accounts[size_t(account)])
                (*balances)[store.accounts.at(account).currency] += totals.of(account).net();
    }
    return result;
}
} // namespace

Reconciliation reconcile(Store& store, const Source& source,
                         const std::shared_ptr<const ProviderReport>& report, const Moment& moment,
                         const Progress& progress) {
    Reconciliation live = reconcileAs(store, {report, source, moment}, progress);
    if (live.matched() > 0 || std::ranges::count(providerAccounts(store, source, true), true) == 0)
        return live;
    // A report does not say that it is of test money, but its ids do.
    Reconciliation test = reconcileAs(store, {report, source, moment, true}, progress);
    return test.matched() + test.count(Finding::State::AmountDiffers) > 0 ? test : live;
}

} // namespace hl
