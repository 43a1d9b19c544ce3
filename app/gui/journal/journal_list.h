#pragma once

#include "gui/widgets/list_view.h"
#include "reports/journal_report.h"

namespace hl::gui {

// Entries that match a filter, as known at some moment.
class JournalList : public ListView {
public:
    JournalList(Session& session, const char* name);

    // `voided` keeps only, or leaves out, voids and what they void.
    void showEntries(const JournalFilter& filter, EntryId lastEntry, std::optional<bool> voided,
                     EmptyState whenEmpty);

private:
    JournalFilter m_filter;
    std::shared_ptr<SearchMemory<JournalFilter>> m_memory = std::make_shared<SearchMemory<JournalFilter>>();
};

} // namespace hl::gui
