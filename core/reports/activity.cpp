#include "reports/activity.h"

#include "reports/balances.h"

namespace hl {

std::vector<Tally> talliesAlong(Store& store, const Timeline& timeline) {
    const Record last = recordKnownAt(store, timeline.to, {}, lastRecord(store));
    std::vector<Tally> tallies;
    Record record;
    for (int edge = 0; edge <= timeline.slices; ++edge) {
        record = recordKnownAt(store, timeline.edge(edge), record, last);
        tallies.push_back(record.tally);
    }
    return tallies;
}

std::vector<BalancePoint> balanceAlong(Store& store, const Timeline& timeline, const Account& account,
                                       Instant effectiveThrough, const Progress& progress) {
    const std::vector<Tally> tallies = talliesAlong(store, timeline);
    const std::vector<bool> within = accountsWithin(store, account.name, account.currency);
    std::vector<BalancePoint> points;
    for (size_t edge = 0; edge < tallies.size(); ++edge) {
        progress(qint64(edge), std::ssize(tallies));
        const Tally& tally = tallies[edge];
        const Tally& before = tallies[edge == 0 ? 0 : edge - 1];
        BalancePoint point;
        point.balance = edge > 0 && tally.entries == before.entries
                            ? points.back().balance
                            : netOf(totalsAt(store, tally.entries, effectiveThrough), within);
        EntryId firstVoid = 0;
        if (tally.voids > before.voids)
            forEachVoidLine(store, before.entries, tally.entries, [&](const Line& line) {
                if (firstVoid == 0 && within.at(size_t(line.account)) && line.effectiveAt <= effectiveThrough)
                    firstVoid = line.entry;
            });
        if (firstVoid != 0)
            point.beforeVoid = netOf(totalsAt(store, firstVoid - 1, effectiveThrough), within);
        points.push_back(point);
    }
    return points;
}

} // namespace hl
