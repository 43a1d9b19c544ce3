#include "reconcile/close_warnings.h"

#include "domain/text.h"
#include "ledger/closing.h"
#include "reconcile/ledger_side.h"
#include "reports/balances.h"
#include "store/concerns.h"
#include "store/reconciliations.h"
#include "store/settings.h"

namespace hl {

namespace {
QStringList warningsOfConcerns(Store& store, const Moment& moment) {
    std::map<ConcernKind, qint64> open;
    for (const Concern& concern : readConcerns(store, openConcerns(store, moment), moment.position))
        ++open[concern.kind];
    const std::map<ConcernKind, QString> texts{
        {ConcernKind::Held, Text::tr("Held events, which are not in the books: %1.")},
        {ConcernKind::Mismatch, Text::tr("Mismatches, where an event came again with different money: %1.")},
        {ConcernKind::WaitingVoid, Text::tr("Voids that wait for their event: %1.")},
        {ConcernKind::Unbooked, Text::tr("Payments that no charge event has booked: %1.")}};
    QStringList warnings;
    for (const auto& [kind, count] : open)
        if (texts.contains(kind))
            warnings << fill(texts.at(kind), grouped(count));
    if (!warnings.isEmpty())
        warnings.back() += Text::tr(" See Needs attention.");
    return warnings;
}

bool hasMovedIn(Store& store, const Source& source, const Totals& before, const Totals& after) {
    const std::vector<bool> accounts = providerAccounts(store, source, false);
    return std::ranges::any_of(after.usedAccounts(), [&](AccountId id) {
        return accounts.at(size_t(id)) &&
               (after.of(id).debits != before.of(id).debits || after.of(id).credits != before.of(id).credits);
    });
}

QStringList warningsOfReports(const Source& source, std::vector<ReconciliationRecord> records,
                              const Span& period, const Zone& zone) {
    std::erase_if(records, [&](const ReconciliationRecord& each) {
        return each.source != source.name || each.period.second - std::chrono::days(1) < period.first ||
               each.period.first > period.second;
    });
    if (records.empty())
        return {fill(source.kind == "stripe"
                         ? Text::tr("%1 has not been reconciled, so its fees are unbooked and a lost webhook "
                                    "would go unseen.")
                         : Text::tr("%1 has not been reconciled, so a lost webhook would go unseen."),
                     source.name)};
    QStringList warnings;
    for (auto record = records.begin(); record != records.end(); ++record) {
        const bool isSuperseded =
            std::any_of(record + 1, records.end(), [&](const ReconciliationRecord& later) {
                return later.period.first <= record->period.first &&
                       later.period.second >= record->period.second && later.hasPayouts >= record->hasPayouts;
            });
        if (isSuperseded)
            continue;
        if (record->closing.isEmpty())
            warnings << fill(Text::tr("%1 has not been tied out to the provider's closing balance."),
                             record->report);
        else if (!record->meetsClosing)
            warnings << fill(Text::tr("%1 does not tie out to the provider's closing balance of %2."),
                             source.name, record->closing);
        if (record->differences > 0)
            warnings << fill(Text::tr("Differences between %1 and %2: %3."), source.name, record->report,
                             grouped(record->differences));
        if (record->unbookedFees > 0)
            warnings << fill(Text::tr("Unbooked fees in %1: %2."), record->report,
                             grouped(record->unbookedFees));
    }
    if (std::ranges::none_of(records, &ReconciliationRecord::hasPayouts))
        warnings << fill(Text::tr("%1 has no payouts, so the payouts of %2 are unchecked."),
                         records.back().report, source.name);
    const Instant covered =
        std::ranges::max(records, {}, [](const auto& each) { return each.period.second; }).period.second;
    if (covered + std::chrono::days(1) <= period.second)
        warnings << fill(Text::tr("The reports of %1 end on %2."), source.name,
                         zone.formatDay(covered - std::chrono::hours(12)));
    return warnings;
}
} // namespace

QStringList warningsBeforeClosing(Store& store, QDate lastDay, const Moment& moment) {
    checkCanClose(store, lastDay, moment.position, moment.knownAt);
    const Zone& zone = store.zone();
    const Span period(closedThrough(readCloses(store), moment.position), zone.endOf(lastDay));
    QStringList warnings = warningsOfConcerns(store, moment);
    if (period.second > moment.knownAt)
        warnings << Text::tr("The day has not ended, so whatever else happens today will be late.");
    const Totals before = totalsAt(store, moment.tally.entries, period.first);
    const Totals after = totalsAt(store, moment.tally.entries, period.second);
    for (const Source& source : readSources(store))
        if (hasMovedIn(store, source, before, after))
            warnings += warningsOfReports(source, readReconciliations(store, moment.position), period, zone);
    return warnings;
}

} // namespace hl
