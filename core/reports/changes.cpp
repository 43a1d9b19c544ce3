#include "reports/changes.h"

#include "reports/balances.h"

namespace hl {

std::vector<Change> changesBetween(Store& store, const Moment& from, const Moment& to,
                                   Instant effectiveThrough) {
    const EntryId first = from.tally.entries;
    const EntryId last = to.tally.entries;
    if (last < first || to.position < from.position)
        throw BadInput(Text::tr("The second moment is before the first."));
    const Instant cutOff = std::min(from.knownAt, effectiveThrough);
    const Totals before = totalsAt(store, first, effectiveThrough);
    const Totals after = totalsAt(store, last, effectiveThrough);
    const Totals oldBefore = totalsAt(store, first, cutOff);
    const Totals oldAfter = totalsAt(store, last, cutOff);
    Totals voids(std::ssize(store.accounts.all()));
    Totals oldVoids = voids;
    forEachVoidLine(store, first, last, [&](const Line& line) {
        if (line.effectiveAt <= effectiveThrough)
            voids.add(line);
        if (line.effectiveAt <= cutOff)
            oldVoids.add(line);
    });

    std::vector<Change> changes;
    for (const AccountId id : after.usedAccounts()) {
        if (after.of(id).debits == before.of(id).debits && after.of(id).credits == before.of(id).credits)
            continue;
        const Account account = store.accounts.at(id);
        // Unsigned, because a step on the way may pass the range that each result stays in.
        const auto net = [&](const Totals& totals) { return quint64(totals.of(id).net()); };
        const auto money = [&](quint64 minor) { return Money{qint64(minor), account.currency}; };
        const quint64 late = net(oldAfter) - net(oldBefore) - net(oldVoids);
        changes.push_back({account.name, money(net(before)),
                           money(net(after) - net(before) - late - net(voids)), money(late), money(net(voids)),
                           money(net(after))});
    }
    std::ranges::sort(changes, [](const Change& a, const Change& b) {
        return std::tie(a.after.currency, a.account) < std::tie(b.after.currency, b.account);
    });
    return changes;
}

Table changesTable(const std::vector<Change>& changes) {
    using enum Column::Kind;
    Table table{{{Text::tr("Account"), Prose},
                 {Text::tr("Currency"), Word},
                 {Text::tr("Before"), Amount},
                 {Text::tr("New activity"), Amount},
                 {Text::tr("Late arrivals"), Amount},
                 {Text::tr("Voids"), Amount},
                 {Text::tr("After"), Amount}},
                {}};
    for (const Change& change : changes)
        table.rows.push_back(
            {std::ssize(table.rows) + 1,
             {change.account, change.after.currency.code(), change.before, blankIfZero(change.fresh),
              blankIfZero(change.late), blankIfZero(change.voids), change.after}});
    return table;
}

Json changesJson(const std::vector<Change>& changes, const Moment& from, const Moment& to) {
    const auto changeJson = [](const Change& change) {
        return Json::object(
            {{"account", change.account},
             {"currency", change.after.currency.code()},
             {"before", change.before},
             {"new", change.fresh},
             {"late", change.late},
             {"voids", change.voids},
             {"after", change.after},
             {"change", Money{change.after.minor - change.before.minor, change.after.currency}}});
    };
    return Json::object({{"from", from.knownAt},
                         {"to", to.knownAt},
                         {"from_entry", from.tally.entries},
                         {"to_entry", to.tally.entries},
                         {"reconstructed", reconstructionJson(to)},
                         {"changes", Json::array(changes, changeJson)}});
}

} // namespace hl
