#pragma once

#include "sim/run.h"

class QPainter;

namespace hl::gui {

// Draws a run as a sequence diagram, one row a beat, for the screen and for export alike.
class DiagramPainter {
public:
    DiagramPainter(const sim::Run& run, int width);

    static int rowHeight();
    static int headerHeight();
    void paintHeader(QPainter& painter) const;

    // The rows from `first` up to `end`, with row 0 at y = 0. The last row has got `percent` of the way.
    void paintRows(QPainter& painter, int first, int end, int percent = 100) const;

    // A whole diagram as PNG, or as SVG if the name says so. Throws Failure or Refusal.
    static void exportRun(const sim::Run& run, const QString& path);

private:
    [[nodiscard]] int xOf(int lane) const;
    void paintLanes(QPainter& painter, int first, int end) const;
    void paintBeat(QPainter& painter, int row, int percent) const;
    void paintWords(QPainter& painter, QPoint centre, const sim::Beat& beat, bool isBoxed) const;

    const sim::Run* m_run;
    int m_width;
    int m_gutter;
    std::vector<int> m_lanes;
};

} // namespace hl::gui
