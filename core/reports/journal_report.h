#pragma once

#include "domain/json_text.h"
#include "domain/table.h"
#include "reports/id_list.h"
#include "store/store.h"

namespace hl {

// Why an entry recorded after some moment changed the books.
enum class ChangeKind : quint8 { New, Late, Void };

struct JournalFilter {
    QString text; // In the description, reason, person, movement or key.
    QString account;
    bool isAccountExact = false; // Otherwise the accounts below it match too.
    std::optional<Currency> currency;
    QString source;
    QString amount; // "50", or a range: "10..20", "100..", "..5".
    Instant effectiveThrough = endOfTime;

    // Only entries after `after`, and of these only one kind of change since `since`.
    EntryId after = 0;
    Instant since;
    std::optional<ChangeKind> change;

    bool operator==(const JournalFilter&) const = default;
};

// Carries a search on to `lastEntry`. Throws BadInput for an amount that cannot be read.
Matches findInJournal(Store& store, const JournalFilter& filter, const Matches& known, EntryId lastEntry,
                      const Progress& progress = ignoreProgress);

// Keeps, or leaves out, voids and what they void, as known at `lastEntry`.
IdList filterVoided(Store& store, const IdList& ids, EntryId lastEntry, bool keep);

Badge entryBadge(const Entry& entry);
std::vector<Column> journalColumns();
Row journalRow(const Entry& entry);
Row journalRowFor(const Entry& entry, const QString& account); // Its amount is signed, as that account sees it.
Json journalJson(const Entry& entry);

} // namespace hl
