#pragma once

#include "gui/widgets/parts.h"
#include "sim/run.h"

#include <QSlider>
#include <QVariantAnimation>

namespace hl::gui {

using Runs = std::vector<std::shared_ptr<const sim::Run>>;

// Detailed runs of one scenario, one for each handler. Slow: call it on a reader thread.
Runs simulateEach(const sim::Scenario& scenario, const std::vector<sim::HandlerKind>& handlers);

// Plays one run, or two side by side on one clock.
class Player : public QWidget {
public:
    // Without `forked`, the diagram offers no faults.
    explicit Player(const std::function<void(const sim::Fault&, Duration at)>& forked = {});

    // Starts at the last step before `from`.
    void showRuns(Runs runs, Duration from = {});
    [[nodiscard]] const Runs& runs() const { return m_runs; }

    void setPlaying(bool isPlaying);
    bool step(int by); // False at either end.
    void goToEnd();

protected:
    void hideEvent(QHideEvent* event) override;

private:
    class Side;
    void showPosition();

    Runs m_runs;
    std::vector<std::array<int, 2>> m_steps; // How many beats each side shows.
    std::array<Side*, 2> m_sides{};
    QPushButton* m_play;
    QSlider* m_position = identified(new QSlider(Qt::Horizontal), "position", Text::tr("Position in the run"));
    QComboBox* m_speed = choice("speed", Text::tr("Speed"), {"0.5×", "1×", "2×", "5×"});
    Label* m_clock = identified(muted(), "clock");
    QVariantAnimation m_motion;
    bool m_isPlaying = false;
};

} // namespace hl::gui
