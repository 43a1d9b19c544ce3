#include "gui/simulator/playground.h"

#include "gui/simulator/diagram_painter.h"
#include "gui/simulator/fault_sliders.h"
#include "sim/simulation.h"
#include "sim/sweep.h"
#include "store/saving.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMenu>
#include <QRegularExpressionValidator>
#include <QShortcut>

namespace hl::gui {

Playground::Playground(Readers& readers, OpenLedger openLedger)
    : m_openLedger(std::move(openLedger)), m_running(readers), m_searching(readers),
      m_player(new Player([this](const sim::Fault& fault, Duration at) {
          sim::Scenario forked = m_scenario;
          forked.faults.push_back(fault);
          adopt(forked, at);
      })) {
    for (const char* name : namesOf(sim::HandlerKind{})) {
        m_handler->addItem(name);
        m_beside->addItem(fill(Text::tr("beside %1"), name));
    }
    m_seed->setValidator(new QRegularExpressionValidator(QRegularExpression(R"(\d{1,18})"), m_seed));
    m_seed->setMaximumWidth(theme::px(70));
    QPushButton* faults = button("faults", Text::tr("Faults…"), [this] {
        showFaultSliders(findChild<QWidget*>("faults"), m_scenario,
                         [this](const sim::Scenario& edited) { adopt(edited, Duration::max()); });
    });
    for (QComboBox* box : {m_scenarios, m_handler, m_beside})
        box->setMinimumWidth(theme::px(90));
    QWidget* controls = holding(
        padded(column({row({m_scenarios, m_handler, m_beside, muted(Text::tr("Seed")), m_seed, faults,
                            stretch(), button("sweep", Text::tr("Try 200 seeds"), [this] { sweepSeeds(); }),
                            button("shrink", Text::tr("Shrink"), [this] { shrinkRun(); }), moreButton()},
                           0, 6),
                       m_description},
                      0, 5),
               14, 8, 6),
        new Panel(theme::chrome));
    setLayout(column({controls, rule(), m_banner, {m_player, 1}}, 0, 0));
    setFocusProxy(m_player);

    m_banner->follow(m_searching, Text::tr("Running…"));
    for (const Query* query : {&m_running, &m_searching})
        connect(query, &Query::failed, this,
                [this](const QString& message) { m_banner->say(Tone::Bad, message); });
    connect(m_scenarios, &QComboBox::textActivated, this,
            [this](const QString& name) { play(name, handlers().front()); });
    for (const QComboBox* box : {m_handler, m_beside})
        connect(box, &QComboBox::activated, this, [this] { adopt(m_scenario); });
    connect(m_seed, &QLineEdit::editingFinished, this, [this] {
        if (sim::Scenario seeded = m_scenario;
            std::exchange(seeded.seed, m_seed->text().toULongLong()) != m_seed->text().toULongLong())
            adopt(seeded);
    });
    for (const auto& [key, by] : {std::pair(Qt::Key_Left, -1), std::pair(Qt::Key_Right, 1)})
        new QShortcut(key, this, this, [this, steps = by] {
            m_player->setPlaying(false);
            m_player->step(steps);
        });
    new QShortcut(Qt::Key_Space, m_player, m_player->findChild<QPushButton*>("play"), &QPushButton::click,
                  Qt::WidgetWithChildrenShortcut);
    new QShortcut(Qt::Key_End, this, m_player, &Player::goToEnd);
}

QPushButton* Playground::moreButton() {
    auto* more = identified(new QPushButton(Text::tr("More")), "more");
    auto* menu = new QMenu(more);
    const auto withFile = [this](bool saves, const QString& name, const QString& kinds,
                                 const std::function<void(const QString&)>& use) {
        return [=, this] {
            const QString path = saves ? QFileDialog::getSaveFileName(this, {}, name, kinds)
                                       : QFileDialog::getOpenFileName(this, {}, name, kinds);
            if (!path.isEmpty())
                use(path);
        };
    };
    const QString scenarios = Text::tr("Scenarios (*.json)");
    menu->addAction(
        Text::tr("Open a scenario…"), this,
        withFile(false, {}, scenarios, [this](const QString& path) { play(path, handlers().front()); }));
    menu->addAction(
        Text::tr("Save this scenario…"), this,
        withFile(true, "scenario.json", scenarios, [this](const QString& path) { saveScenario(path); }));
    menu->addSeparator();
    for (const QString ending : {"png", "svg"})
        menu->addAction(fill(Text::tr("Export the diagram as %1…"), ending.toUpper()), this,
                        withFile(true, "diagram." + ending, "*." + ending,
                                 [this](const QString& path) { exportDiagram(path); }));
    menu->addAction(Text::tr("Copy the trace as a table"), this, [this] {
        QString text;
        for (const auto& run : m_player->runs()) {
            const Table table = run->table();
            text += spreadsheetHeader(table.columns);
            for (const Row& line : table.rows)
                text += spreadsheetLine(line.cells, {});
        }
        QGuiApplication::clipboard()->setText(text);
    });
    menu->addSeparator();
    menu->addAction(Text::tr("Open the safe handler's ledger in the inspector"), this,
                    [this] { inspectRun(m_searching, m_scenario, m_openLedger); })
        ->setObjectName("inspectRun");
    more->setMenu(menu);
    return more;
}

void Playground::showEvent(QShowEvent* /*event*/) {
    if (m_scenario == sim::Scenario())
        play("lost-reply", sim::HandlerKind::Naive);
}

std::vector<sim::HandlerKind> Playground::handlers() const {
    std::vector chosen{sim::HandlerKind(m_handler->currentIndex())};
    if (m_beside->currentIndex() > 0)
        chosen.push_back(sim::HandlerKind(m_beside->currentIndex() - 1));
    return chosen;
}

void Playground::guarded(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        m_banner->say(Tone::Bad, error.message());
    }
}

void Playground::play(const QString& scenarioNameOrPath, sim::HandlerKind handler,
                      std::optional<quint64> seed) {
    guarded([&] {
        sim::Scenario scenario = sim::Scenario::load(scenarioNameOrPath);
        scenario.seed = seed.value_or(scenario.seed);
        m_scenarios->setPlaceholderText(QFileInfo(scenarioNameOrPath).fileName());
        m_scenarios->setCurrentIndex(m_scenarios->findText(scenarioNameOrPath));
        m_handler->setCurrentIndex(int(handler));
        m_banner->say(Tone::Quiet, {});
        adopt(scenario);
    });
}

void Playground::adopt(const sim::Scenario& scenario, Duration from) {
    m_scenario = scenario;
    m_seed->setText(asText(scenario.seed));
    m_description->setText(
        fill(Text::tr("%1 Click a step to make something go wrong there."), printable(scenario.description))
            .trimmed());
    m_running.run([scenario, chosen = handlers()](const Progress&) { return simulateEach(scenario, chosen); },
                  [this, from](const Runs& runs) {
                      m_player->showRuns(runs, from);
                      m_player->setPlaying(from != Duration::max());
                  });
}

void Playground::sweepSeeds() {
    m_searching.run([scenario = m_scenario, handler = handlers().front()](
                        const Progress& progress) { return sim::sweep(scenario, handler, 200, progress); },
                    [this](const sim::Sweep& sweep) {
                        m_banner->say(sweep.failedRuns == 0 ? Tone::Good : Tone::Bad, sweep.summary());
                        if (sim::Scenario failing = m_scenario; sweep.firstFailingSeed) {
                            failing.seed = *sweep.firstFailingSeed;
                            adopt(failing, Duration::max());
                        }
                    });
}

void Playground::shrinkRun() {
    if (m_player->runs().empty() || m_player->runs().front()->violations.empty()) {
        m_banner->say(Tone::Caution,
                      Text::tr("Only a failing run can be shrunk. Try more seeds, or another handler."));
        return;
    }
    const auto run = m_player->runs().front();
    m_searching.run([run](const Progress& progress) { return sim::shrink(*run, progress); },
                    [this, run](const sim::Scenario& small) {
                        m_banner->say(Tone::Good,
                                      fill(Text::tr("Events: from %1 to %2. Faults: from %3 to %4."),
                                           run->scenario.events.size(), small.events.size(),
                                           run->scenario.faults.size(), small.faults.size()));
                        adopt(small);
                    });
}

void Playground::saveScenario(const QString& path) {
    guarded([&] {
        saveFile(path, m_scenario.toJson());
        m_banner->say(Tone::Good, fill(Text::tr("Saved %1."), path));
    });
}

void Playground::exportDiagram(const QString& path) {
    guarded([&] {
        if (m_player->runs().empty())
            return;
        DiagramPainter::exportRun(*m_player->runs().front(), path);
        m_banner->say(Tone::Good, fill(Text::tr("Saved %1."), path));
    });
}

} // namespace hl::gui
