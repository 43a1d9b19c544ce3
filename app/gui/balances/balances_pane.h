#pragma once

#include "gui/balances/balance_chart.h"
#include "gui/balances/balance_model.h"
#include "gui/balances/statement_page.h"
#include "reports/copies.h"

#include <QCheckBox>
#include <QTreeView>

namespace hl::gui {

class BalancesPane : public Pane {
public:
    explicit BalancesPane(Session& session);

protected:
    void refresh() override;

private:
    void adopt(const std::shared_ptr<const BalanceModel::Figures>& figures, bool isLive);
    void restoreTree();
    void choose(const QModelIndex& index);
    void openStatement();
    void copyRows() const;

    struct Memory {
        BalanceTree shape;
        CopyCounter copies;
    };
    std::shared_ptr<Memory> m_memory = std::make_shared<Memory>();
    BalanceModel m_model;
    QTreeView* m_tree = identified(new QTreeView, "balances", Text::tr("Balances"));
    QCheckBox* m_everyCopy = identified(new QCheckBox(Text::tr("Count every copy")), "everyCopy");
    Label* m_caption = identified(muted(), "balancesCaption");
    Label* m_chartTitle = strong()->elided();
    Banner* m_banner = new Banner;
    BalanceChart* m_chart;
    StatementPage* m_statement;
    QStackedLayout* m_pages = new QStackedLayout(this);
    Query m_query;
    Account m_account;
    std::map<Account, bool> m_isExpanded;
};

} // namespace hl::gui
