#pragma once

#include "gui/time/time_field.h"
#include "gui/widgets/pane.h"

namespace hl::gui {

// One account's entries in the order they happened, between an opening and a closing balance.
class StatementPage : public Pane {
public:
    StatementPage(Session& session, const std::function<void()>& goBack);
    void setAccount(const Account& account);

protected:
    void refresh() override;

private:
    Account m_account;
    std::optional<Instant> m_start;
    Label* m_caption = strong();
    Label* m_balances = identified(new Label, "statementBalances")->wrapped();
    TimeField* m_from;
    ListView* m_list;
    Query m_totals;
};

} // namespace hl::gui
