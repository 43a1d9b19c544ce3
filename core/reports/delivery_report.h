#pragma once

#include "domain/json_text.h"
#include "domain/table.h"
#include "store/deliveries.h"

namespace hl {

Badge outcomeBadge(Outcome outcome);
QString originWord(Origin origin);

// What came of it, in a phrase: "entry 7", "repeats delivery 3", or the cause of a refusal.
QString deliveryResult(const Delivery& delivery);

std::vector<Column> deliveryColumns();
Row deliveryRow(const Delivery& delivery);
Json deliveryJson(const Delivery& delivery);

// In the order of Outcome. They add up to the tally's requests.
std::array<qint64, 6> outcomeCounts(const Tally& tally);

} // namespace hl
