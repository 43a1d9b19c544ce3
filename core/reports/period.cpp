#include "reports/period.h"

#include "domain/text.h"
#include "store/entries.h"

#include <QLocale>

namespace hl {

Span monthOf(QDate day, const Zone& zone) {
    const QDate first(day.year(), day.month(), 1);
    return {zone.startOf(first), zone.endOf(first.addMonths(1).addDays(-1))};
}

Span monthNamed(const QString& text, const Zone& zone) {
    for (const char* form : {"yyyy-M", "M/yyyy", "MMMM yyyy", "MMM yyyy"})
        if (const QDate day = QLocale::c().toDate(text.simplified(), form); day.isValid())
            return monthOf(day, zone);
    throw BadInput(fill(Text::tr("\"%1\" is not a month. Try 2026-12."), shortened(text)));
}

std::vector<EntryId> entriesNettedOut(Store& store, const Scope& scope) {
    return scope.isNet ? voidedPairs(store, scope.lastEntry(), {scope.from, scope.through})
                       : std::vector<EntryId>();
}

void forEachLineIn(Store& store, const Scope& scope, const std::function<void(const Line&)>& take,
                   const Progress& progress) {
    const std::vector<EntryId> leftOut = entriesNettedOut(store, scope);
    forEachLine(
        store, 0, scope.lastEntry(), scope.through,
        [&](const Line& line) {
            if (line.effectiveAt >= scope.from && !std::ranges::binary_search(leftOut, line.entry))
                take(line);
        },
        progress);
}

IdList entriesIn(Store& store, const Scope& scope, const Progress& progress) {
    std::vector<bool> isIn(size_t(scope.lastEntry()) + 1);
    forEachLineIn(store, scope, [&](const Line& line) { isIn.at(size_t(line.entry)) = true; }, progress);
    std::vector<EntryId> ids;
    for (EntryId id = 1; id <= scope.lastEntry(); ++id)
        if (isIn[size_t(id)])
            ids.push_back(id);
    return IdList(std::move(ids));
}

} // namespace hl
