#include "gui/journal/journal_list.h"

#include "store/entries.h"

namespace hl::gui {

JournalList::JournalList(Session& session, const char* name)
    : ListView(session, {name, Text::tr("Entries"), journalColumns(), {5, 4, 2}}) {}

void JournalList::showEntries(const JournalFilter& filter, EntryId lastEntry, std::optional<bool> voided,
                              EmptyState whenEmpty) {
    // Dragging the cursor moves `after` all the time, and that should not stop every search before it ends.
    if (const JournalFilter before = std::exchange(m_filter, filter);
        before != filter && before.since == filter.since)
        abandonLoad();
    load(
        [=, memory = m_memory](Store& store, const Progress& progress) {
            Matches& matches = memory->matchesFor(filter);
            matches = findInJournal(store, filter, matches, lastEntry, progress);
            const IdList ids = matches.ids.upTo(lastEntry);
            return Listing::of(
                voided ? filterVoided(store, ids, lastEntry, *voided) : ids,
                [lastEntry](Store& reader, Listing::Ids some) { return readEntries(reader, some, lastEntry); },
                [filter](const Entry& entry) {
                    return filter.isAccountExact ? journalRowFor(entry, filter.account) : journalRow(entry);
                });
        },
        std::move(whenEmpty));
}

} // namespace hl::gui
