#pragma once

#include "sim/run.h"

#include <QAbstractScrollArea>

namespace hl::gui {

// The beats of a run so far. Clicking one, or pressing Enter on it, offers what could go wrong there.
class SequenceDiagram : public QAbstractScrollArea {
public:
    SequenceDiagram();
    void showRun(std::shared_ptr<const sim::Run> run, int beats, int percent);
    [[nodiscard]] QRect rectOf(int beat) const;

    std::function<void(const sim::Fault&, int beat)> forked;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void fitScrollBar();
    void pointAt(int beat);
    void offerForks();

    std::shared_ptr<const sim::Run> m_run;
    int m_beats = 0;
    int m_percent = 100;
    int m_pointedAt = -1;
};

} // namespace hl::gui
