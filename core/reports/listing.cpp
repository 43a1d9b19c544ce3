#include "reports/listing.h"

namespace hl {

Listing Listing::of(std::vector<Row> rows) {
    const auto shared = std::make_shared<const std::vector<Row>>(std::move(rows));
    return of(
        IdList(std::ssize(*shared)), [](Store&, Ids numbers) { return numbers; },
        [shared](qint64 number) { return shared->at(size_t(number - 1)); });
}

void Listing::forEachPage(Store& store, const std::function<void(const std::vector<Row>&)>& take,
                          const Progress& progress) const {
    ids.forEachPage([&](Ids page) { take(rows(store, page)); }, progress);
}

} // namespace hl
