#pragma once

#include "gui/simulator/inspect_run.h"
#include "gui/simulator/player.h"
#include "gui/widgets/banner.h"

namespace hl::gui {

// Pick a scenario and one or two handlers, watch, and interfere.
class Playground : public QWidget {
public:
    Playground(Readers& readers, OpenLedger openLedger);

    void play(const QString& scenarioNameOrPath, sim::HandlerKind handler, std::optional<quint64> seed = {});
    void saveScenario(const QString& path);
    void exportDiagram(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QPushButton* moreButton();
    [[nodiscard]] std::vector<sim::HandlerKind> handlers() const;
    void adopt(const sim::Scenario& scenario, Duration from = {});
    void sweepSeeds();
    void shrinkRun();
    void guarded(const std::function<void()>& work);

    OpenLedger m_openLedger;
    Query m_running;
    Query m_searching;
    sim::Scenario m_scenario;
    QComboBox* m_scenarios = choice("scenario", Text::tr("Scenario"), sim::builtInScenarios());
    QComboBox* m_handler = choice("handler", Text::tr("Handler"), {});
    QComboBox* m_beside = choice("beside", Text::tr("Second handler"), {Text::tr("alone")});
    QLineEdit* m_seed = field("seed", Text::tr("Seed"));
    Label* m_description = identified(muted(), "scenarioDescription")->elided();
    Banner* m_banner = new Banner;
    Player* m_player;
};

} // namespace hl::gui
