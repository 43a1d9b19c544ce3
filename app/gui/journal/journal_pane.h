#pragma once

#include "gui/journal/journal_list.h"
#include "gui/widgets/pane.h"

namespace hl::gui {

class JournalPane : public Pane {
public:
    explicit JournalPane(Session& session);
    bool reveal(const Link& link) override;

protected:
    void refresh() override;

private:
    void clearFilters();

    JournalList* m_list;
    Label* m_caption = muted();
    QLineEdit* m_search;
    QLineEdit* m_account;
    QLineEdit* m_amount;
    QComboBox* m_source = choice("sourceFilter", Text::tr("Source"), {Text::tr("All sources")});
    QComboBox* m_voided =
        choice("voidedFilter", Text::tr("Voided entries"),
               {Text::tr("All entries"), Text::tr("Only voided"), Text::tr("Without voided")});
};

} // namespace hl::gui
