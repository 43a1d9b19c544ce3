#pragma once

#include "gui/session/session.h"
#include "reports/activity.h"

#include <QWidget>

namespace hl::gui {

// A picture along recorded time with the cursor on it. Drag to move the cursor, use the wheel to zoom, and drag
// with the right button to pan. The arrow keys step by entry; plus, minus and zero zoom.
class TimePlot : public QWidget {
public:
    explicit TimePlot(Session& session);

protected:
    virtual void reload() = 0;
    virtual void paintPlot(QPainter& painter, const QRect& area) = 0;
    [[nodiscard]] virtual int leftMargin() const { return 0; }

    [[nodiscard]] Session& session() const { return *m_session; }
    [[nodiscard]] Timeline timeline(int sliceWidth) const;
    [[nodiscard]] int xOf(Instant at) const;
    [[nodiscard]] Instant timeAt(int x) const;
    static void paintVoidMark(QPainter& painter, QPoint at);

    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] QRect plotArea() const;
    void paintAxis(QPainter& painter) const;
    void zoom(Instant around, int percent);

    Session* m_session;
    int m_lastX = 0;
    Instant m_followed;
    std::pair<Position, Instant> m_loadedFor;
};

} // namespace hl::gui
