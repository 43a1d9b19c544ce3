#pragma once

#include "gui/deliveries/request_view.h"
#include "gui/widgets/count_tiles.h"
#include "gui/widgets/pane.h"
#include "reports/copies.h"

namespace hl::gui {

class DeliveriesPane : public Pane {
public:
    explicit DeliveriesPane(Session& session);
    bool reveal(const Link& link) override;

protected:
    void refresh() override;

private:
    void clearFilters();
    void replaySelection();

    using Filter = std::pair<std::optional<Outcome>, QString>;
    Filter m_filter;
    std::shared_ptr<SearchMemory<Filter>> m_memory = std::make_shared<SearchMemory<Filter>>();
    std::shared_ptr<CopyCounter> m_copies = std::make_shared<CopyCounter>();
    Label* m_caption = identified(muted(), "duplicatesCost");
    ListView* m_list;
    CountTiles* m_tiles;
    QLineEdit* m_search;
    RequestView* m_request;
    Query m_cost;
};

} // namespace hl::gui
