#pragma once

#include "reconcile/finding.h"

namespace hl {

struct Reconciliation {
    std::shared_ptr<const ProviderReport> report;
    Source source;
    Moment moment;
    bool isTest = false;           // The report is of test money.
    std::vector<Finding> findings; // Differences first, then by time.
    std::map<Currency, qint64> opening;
    std::map<Currency, qint64> closing;

    [[nodiscard]] qint64 count(Finding::State state) const {
        return std::ranges::count(findings, state, &Finding::state);
    }
    [[nodiscard]] qint64 matched() const {
        return count(Finding::State::Matched) + count(Finding::State::Converted);
    }
    [[nodiscard]] qint64 differences() const { return std::ranges::count_if(findings, &Finding::isDifference); }
    [[nodiscard]] qint64 unbookedFees() const {
        return std::ranges::count_if(
            findings, [](const Finding& each) { return each.hasUnbookedFee() || each.hasOtherFee; });
    }
};

Reconciliation reconcile(Store& store, const Source& source,
                         const std::shared_ptr<const ProviderReport>& report, const Moment& moment,
                         const Progress& progress = ignoreProgress);

} // namespace hl
