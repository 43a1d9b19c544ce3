#pragma once

#include "domain/typed_time.h"
#include "store/closes.h"

namespace hl {

// Each throws Refusal or BadInput before writing anything.
void checkCanClose(Store& store, QDate lastDay, Position position, Instant now);
Close closePeriod(Transaction& transaction, QDate lastDay, const QString& person, const QStringList& warnings);
Close reopenPeriod(Transaction& transaction, const QString& person, const QString& reason);

QString describeClose(const Close& close, const Zone& zone);

// The moment for a report that must give the same figures for ever. If nothing later is recorded yet, and
// `mayWrite`, a marker is appended to settle it. A time still to come means now.
Moment settledMoment(Store& store, KnownAt knownAt, bool mayWrite);

} // namespace hl
