#pragma once

#include "gui/time/time_plot.h"

namespace hl::gui {

// How much was recorded when, with voids marked.
class ActivityStrip : public TimePlot {
public:
    explicit ActivityStrip(Session& session);
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void reload() override;
    void paintPlot(QPainter& painter, const QRect& area) override;
    bool event(QEvent* event) override;

private:
    Query m_query;
    Timeline m_timeline;
    std::vector<Tally> m_tallies;
};

} // namespace hl::gui
