#include "gui/simulator/player.h"

#include "gui/simulator/sequence_diagram.h"
#include "gui/simulator/state_panel.h"
#include "gui/style/icons.h"
#include "sim/pseudo_code.h"
#include "sim/simulation.h"

#include <QEvent>

namespace hl::gui {

using theme::px;

Runs simulateEach(const sim::Scenario& scenario, const std::vector<sim::HandlerKind>& handlers) {
    Runs runs;
    for (const sim::HandlerKind handler : handlers)
        runs.push_back(
            std::make_shared<const sim::Run>(sim::simulate(scenario, handler, {.isDetailed = true})));
    return runs;
}

// One run: its balance against the truth, its diagram, its state and, at the end, the verdict.
class Player::Side : public Panel {
public:
    explicit Side(const char* name) {
        m_balance->setObjectName(name + QString("Balance"));
        m_verdict->setObjectName(name + QString("Verdict"));
        diagram->setObjectName(name + QString("Diagram"));
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
        setLayout(column(
            {padded(row({m_name, {m_description, 1}, m_balance}), 14, 6, 4), rule(), {m_body, 1}, m_footer}, 0,
            0));
    }

    void arrange(bool isAlone) {
        m_isAlone = isAlone;
        m_body->setDirection(isAlone ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
        m_state->setMinimumSize(isAlone ? QSize(px(290), 0) : QSize(0, px(140)));
        m_state->setVisible(isAlone || !theme::isPresenting()); // Two diagrams in large type need all the room.
    }

    void showRun(const std::shared_ptr<const sim::Run>& run, int beats, int percent, bool isOver) {
        diagram->showRun(run, beats, percent);
        m_state->showRun(run, beats);
        m_name->setText(nameOf(run->handler));
        m_description->setText(sim::describeHandler(run->handler));
        const qint64 booked = beats > 0 ? run->beats[size_t(beats - 1)].books->balance() : 0;
        const qint64 truth = beats > 0 ? run->beats[size_t(beats - 1)].trueBalance : 0;
        const Tone apart = isOver || (run->has(sim::ViolationKind::DoublePosting) && booked > truth)
                               ? Tone::Bad
                               : Tone::Waiting;
        const Tone together = isOver && !run->violations.empty() ? Tone::Quiet : Tone::Good;
        m_balance->setBadge({fill(Text::tr("Balance %1 · true %2"), sim::dollars(booked).display(),
                                  sim::dollars(truth).display()),
                             booked == truth ? together : apart});
        m_footer->setVisible(isOver);
        if (isOver) {
            const QStringList lines = run->verdict().split(u'\n');
            m_verdict->setText(lines.size() <= 2
                                   ? lines.join(u'\n')
                                   : fill(Text::tr("%1\nand %2 more."), lines.front(), lines.size() - 1));
            m_verdict->setToolTip(plainTip(run->verdict()));
            m_verdict->setTone(run->violations.empty() ? Tone::Good : Tone::Bad);
        }
    }

    SequenceDiagram* diagram = new SequenceDiagram;

protected:
    void changeEvent(QEvent* event) override {
        if (event->type() == QEvent::StyleChange)
            arrange(m_isAlone);
    }

private:
    bool m_isAlone = true;
    Label* m_name = strong();
    Label* m_description = muted()->elided();
    BadgeLabel* m_balance = new BadgeLabel;
    Label* m_verdict = strong()->wrapped();
    StatePanel* m_state = new StatePanel;
    QBoxLayout* m_body = row({{diagram, 1}, rule(), m_state}, 0, 0);
    QWidget* m_footer = holding(column({rule(), padded(row({m_verdict}), 14, 6, 6)}, 0, 0));
};

Player::Player(const std::function<void(const sim::Fault&, Duration)>& forked)
    : m_sides{new Side("left"), new Side("right")},
      m_play(iconButton("play", Text::tr("Play or pause"), [this] { setPlaying(!m_isPlaying); })) {
    const auto stepper = [this](int by) {
        return [this, by] {
            setPlaying(false);
            step(by);
        };
    };
    m_speed->setCurrentIndex(1);
    QWidget* transport = holding(padded(row({iconButton("previous", Text::tr("Step back"), stepper(-1)),
                                             m_play,
                                             iconButton("next", Text::tr("Step on"), stepper(1)),
                                             {m_position, 1},
                                             m_clock,
                                             m_speed}),
                                        14, 7, 7),
                                 new Panel(theme::chrome));
    setLayout(column({{row({{m_sides[0], 1}, rule(), {m_sides[1], 1}}, 0, 0), 1}, rule(), transport}, 0, 0));
    setFocusProxy(m_sides[0]->diagram);
    for (size_t side = 0; forked && side < m_sides.size(); ++side)
        m_sides.at(side)->diagram->forked = [=, this](const sim::Fault& fault, int beat) {
            forked(fault, m_runs.at(side)->beats.at(size_t(beat)).at);
        };

    m_motion.setStartValue(0);
    m_motion.setEndValue(160); // An arrow arrives at 100, and the rest is a pause to read it.
    connect(&m_motion, &QVariantAnimation::valueChanged, this, &Player::showPosition);
    connect(&m_motion, &QVariantAnimation::finished, this, [this] {
        if (m_isPlaying && !step(1))
            setPlaying(false);
    });
    connect(m_position, &QSlider::actionTriggered, this, [this] { setPlaying(false); });
    connect(m_position, &QSlider::valueChanged, this, [this] {
        m_motion.stop();
        showPosition();
    });
    m_sides[1]->hide();
}

void Player::showRuns(Runs runs, Duration from) {
    m_motion.stop();
    m_runs = std::move(runs);
    m_steps = {{0, 0}};
    const auto nextTime = [this](size_t side) {
        const auto shown = size_t(m_steps.back().at(side));
        return side < m_runs.size() && shown < m_runs[side]->beats.size() ? m_runs[side]->beats[shown].at
                                                                          : Duration::max();
    };
    int start = 0;
    for (Duration time{}; (time = std::min(nextTime(0), nextTime(1))) != Duration::max();) {
        m_steps.push_back(
            {m_steps.back()[0] + int(nextTime(0) == time), m_steps.back()[1] + int(nextTime(1) == time)});
        start += time < from ? 1 : 0;
    }
    m_sides[1]->setVisible(m_runs.size() > 1);
    for (Side* side : m_sides)
        side->arrange(m_runs.size() == 1);
    const QSignalBlocker quietly(m_position);
    m_position->setRange(0, int(m_steps.size()) - 1);
    m_position->setValue(start);
    showPosition();
}

void Player::showPosition() {
    const auto position = size_t(m_position->value());
    Duration now{};
    for (size_t side = 0; side < m_runs.size(); ++side) {
        const int beats = m_steps.at(position).at(side);
        const bool isMoving = m_motion.state() == QAbstractAnimation::Running && position > 0 &&
                              beats > m_steps[position - 1].at(side);
        m_sides.at(side)->showRun(m_runs[side], beats,
                                  isMoving ? std::min(100, m_motion.currentValue().toInt()) : 100,
                                  position + 1 == m_steps.size());
        now = std::max(now, beats > 0 ? m_runs[side]->beats[size_t(beats - 1)].at : now);
    }
    m_clock->setText(sim::clockText(now));
}

bool Player::step(int by) {
    const int before = m_position->value();
    m_position->setValue(before + by);
    if (m_position->value() > before) {
        m_motion.setDuration(std::array{1400, 700, 350, 140}.at(size_t(m_speed->currentIndex())));
        m_motion.start();
    }
    return m_position->value() != before;
}

void Player::setPlaying(bool isPlaying) {
    m_isPlaying = isPlaying && !m_runs.empty();
    m_play->setIcon(icon(m_isPlaying ? "pause" : "play"));
    if (m_isPlaying && !step(1)) {
        m_position->setValue(0);
        step(1);
    }
}

void Player::goToEnd() {
    setPlaying(false);
    m_position->setValue(m_position->maximum());
}

void Player::hideEvent(QHideEvent* /*event*/) {
    setPlaying(false);
}

} // namespace hl::gui
