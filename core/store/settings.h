#pragma once

#include "domain/source.h"
#include "store/transaction.h"

namespace hl {

// A setting is changed by appending a new value. An empty value means unset.
namespace setting {
inline constexpr const char* zone = "zone";
inline constexpr const char* purpose = "purpose";        // "sample" or "practice"; unset for a real ledger.
inline constexpr const char* bookmark = "bookmark";      // An RFC 3339 time.
inline constexpr const char* mailbox = "outbox.mailbox"; // "on" when the mailbox is the destination.
inline constexpr const char* paused = "outbox.paused";   // "on" or unset.
inline constexpr const char* history = "history"; // The first and last time of what was imported as received.
} // namespace setting

QString readSetting(Database& database, const QString& name);
void appendSetting(Transaction& transaction, const QString& name, const QString& value);

std::vector<Source> readSources(Database& database);
void appendSource(Transaction& transaction, const Source& source);

struct SourceVersion {
    Source source;
    Position position = 0;
    Instant since;
};
std::vector<SourceVersion> sourceHistory(Database& database, const QString& name); // Oldest first.

std::optional<Span> reconstructedSpan(Database& database);

// When the ledger was created, or when its imported history begins.
Instant ledgerBeginning(Database& database);

// Grows whenever any setting changes.
qint64 settingsRevision(Database& database);

} // namespace hl
