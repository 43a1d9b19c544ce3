#pragma once

#include "domain/zone.h"

namespace hl {

// Six weeks of a small shop up to `now`, made by the real gate, handler and relay on a simulated clock.
// Yesterday a wrong payment stood at 14:02 and was voided at 14:20. Throws Refusal if the file exists.
void createSample(const QString& path, const Zone& zone, Instant now);

// Beside the sample: what Stripe would report up to the end of last month.
QString sampleReportOf(const QString& path);

} // namespace hl
