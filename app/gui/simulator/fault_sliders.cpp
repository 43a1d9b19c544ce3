#include "gui/simulator/fault_sliders.h"

#include "gui/widgets/parts.h"
#include "sim/retry_schedule.h"

#include <QSlider>

namespace hl::gui {

void showFaultSliders(QWidget* below, const sim::Scenario& scenario,
                      const std::function<void(const sim::Scenario&)>& changed) {
    auto* popup = identified(new QFrame(below, Qt::Popup), "faultSliders");
    popup->setAttribute(Qt::WA_DeleteOnClose);
    popup->setFrameShape(QFrame::StyledPanel);
    const auto edited = std::make_shared<sim::Scenario>(scenario);
    auto* grid = new QGridLayout;
    int place = 0;
    const auto addSlider = [&](const QString& name, std::pair<int, int> range, int value, const QString& unit,
                               const std::function<void(int)>& set) {
        auto* slider = new QSlider(Qt::Horizontal);
        slider->setObjectName(name);
        slider->setAccessibleName(name);
        slider->setRange(range.first, range.second);
        slider->setValue(value);
        slider->setMinimumWidth(theme::px(110));
        Label* figure = muted(asText(value) + unit);
        figure->setMinimumWidth(theme::px(46));
        QObject::connect(slider, &QSlider::valueChanged, popup, [=](int now) {
            figure->setText(asText(now) + unit);
            set(now);
            changed(*edited);
        });
        for (int part = 0; QWidget * widget : std::initializer_list<QWidget*>{new Label(name), slider, figure})
            grid->addWidget(widget, place / 2, (place % 2 * 3) + part++);
        ++place;
    };
    addSlider(Text::tr("workers"), {1, 4}, scenario.workers, {}, [=](int count) { edited->workers = count; });
    addSlider(Text::tr("random events"), {scenario.events.empty() ? 1 : 0, 20}, scenario.randomEvents, {},
              [=](int count) { edited->randomEvents = count; });
    for (const char* name : namesOf(sim::FaultKind{})) {
        const auto kind = named<sim::FaultKind>(name);
        addSlider(name, {0, 100}, scenario.rates.contains(kind) ? scenario.rates.at(kind) : 0, "%",
                  [=](int rate) { edited->rates[kind] = rate; });
    }
    QComboBox* sender = choice("sender", Text::tr("Retry schedule"), sim::RetrySchedule::names());
    sender->setCurrentText(scenario.sender);
    QObject::connect(sender, &QComboBox::currentTextChanged, popup, [=](const QString& name) {
        edited->sender = name;
        changed(*edited);
    });
    popup->setLayout(column({row({new Label(Text::tr("Retries like")), sender, stretch()}), grid,
                             muted(Text::tr("Rates apply to each event's first three attempts."))},
                            14, 10));
    popup->adjustSize();
    const QPoint corner = below->mapToGlobal(below->rect().bottomLeft());
    popup->move(std::min(corner.x(), below->window()->geometry().right() - popup->width()), corner.y() + 4);
    popup->show();
}

} // namespace hl::gui
