#pragma once

#include "sim/run.h"

#include <QWidget>

namespace hl::gui {

// Beside a diagram: the handler's code with the current line lit, and the rows of its tables.
class StatePanel : public QWidget {
public:
    StatePanel();
    void showRun(std::shared_ptr<const sim::Run> run, int beats);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Section {
        QString title;
        std::vector<std::pair<QString, std::optional<Tone>>> rows;
    };
    [[nodiscard]] std::vector<Section> sections() const;
    int paintCode(QPainter& painter, const QRect& area) const;
    void paintTables(QPainter& painter, const QRect& area) const;

    std::shared_ptr<const sim::Run> m_run;
    int m_beats = 0;
};

} // namespace hl::gui
