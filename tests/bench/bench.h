#pragma once

#include <QString>

namespace hl::bench {

// The shapes are: usual (55 accounts, 5% back-dated by up to 90 days, one in ten sent twice), accounts
// (10,000), currencies (ten), bodies (100 KB each), repeated (one event), and shuffled (a log wholly out of
// order).
void printEvents(qint64 count, const QString& shape);
// The same events as a provider's report.
void printReport(qint64 count, const QString& shape);
// Books them over a year, with one in a thousand voided.
void fillLedger(const QString& path, qint64 entries, const QString& shape);

// Each prints "name<TAB>figure" lines.
void timePastMoments(const QString& path, bool withPeer);
void timeWindow(const QString& path);
void timeWindowReceiving(const QString& path, const QString& address);
void timeOutboxDrain(const QString& path);

void print(const QString& name, double figure);

} // namespace hl::bench
