#pragma once

#include "domain/table.h"
#include "reports/id_list.h"
#include "store/store.h"

namespace hl {

// Which things a list holds, and how to make rows for some of them. It can pass between threads.
struct Listing {
    using Ids = std::span<const qint64>;
    IdList ids;
    std::function<std::vector<Row>(Store&, Ids)> rows;

    static Listing of(std::vector<Row> rows);
    // `read(store, ids)` returns the things, and `toRow` makes each one's row.
    template <class Read, class ToRow>
    static Listing of(IdList ids, const Read& read, const ToRow& toRow) {
        return {std::move(ids),
                [read = std::decay_t<Read>(read), toRow = std::decay_t<ToRow>(toRow)](Store& store, Ids some) {
                    std::vector<Row> made;
                    for (const auto& thing : read(store, some))
                        made.push_back(toRow(thing));
                    return made;
                }};
    }

    void forEachPage(Store& store, const std::function<void(const std::vector<Row>&)>& take,
                     const Progress& progress = ignoreProgress) const;
};

} // namespace hl
