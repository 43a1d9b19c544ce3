#pragma once

#include "gui/widgets/banner.h"
#include "sim/run.h"

class QTableWidget;

namespace hl::gui {

// Every handler against every scenario. Each cell is filled by real runs, and opens one.
class HandlerGrid : public Panel {
public:
    using Open = std::function<void(const QString& scenario, sim::HandlerKind handler, quint64 seed)>;
    HandlerGrid(Readers& readers, const Open& open);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void fillCell(int cell);

    Query m_query;
    QTableWidget* m_table;
    std::vector<Cell> m_cells;
    std::vector<quint64> m_seeds;
};

} // namespace hl::gui
