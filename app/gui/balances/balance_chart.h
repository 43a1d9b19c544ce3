#pragma once

#include "gui/time/time_plot.h"

namespace hl::gui {

// What one account's balance was believed to be over time, with voids marked.
class BalanceChart : public TimePlot {
public:
    explicit BalanceChart(Session& session);
    void setAccount(const Account& account);
    [[nodiscard]] const std::vector<BalancePoint>& points() const { return m_points; }

protected:
    void reload() override;
    void paintPlot(QPainter& painter, const QRect& area) override;
    [[nodiscard]] int leftMargin() const override { return m_labelWidth; }

private:
    Query m_query;
    Account m_account;
    Timeline m_timeline;
    std::vector<BalancePoint> m_points;
    std::vector<Money> m_levels;
    int m_labelWidth = 0;
};

} // namespace hl::gui
