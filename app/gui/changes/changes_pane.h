#pragma once

#include "gui/journal/journal_list.h"
#include "gui/time/time_field.h"
#include "gui/widgets/pane.h"
#include "reports/changes.h"

namespace hl::gui {

// Why balances differ between the cursor and a later moment. Each figure opens the entries behind it.
class ChangesPane : public Pane {
public:
    explicit ChangesPane(Session& session);

protected:
    void refresh() override;

private:
    void showEntries();

    struct Comparison {
        Moment from;
        Moment to;
        std::vector<Change> changes;
    };
    Label* m_caption = identified(muted(), "changesCaption");
    Label* m_entriesTitle = strong()->elided();
    TimeField* m_from;
    TimeField* m_to;
    ListView* m_table;
    JournalList* m_entries;
    Query m_query;
    KnownAt m_end;
    Comparison m_comparison;
    JournalFilter m_choice;
};

} // namespace hl::gui
