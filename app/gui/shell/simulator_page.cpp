#include "gui/shell/simulator_page.h"

#include "gui/lessons/lessons_page.h"
#include "gui/probe/probe_page.h"
#include "gui/simulator/handler_grid.h"
#include "gui/simulator/playground.h"

#include <QShortcut>

namespace hl::gui {

SimulatorPage::SimulatorPage(Readers& readers, const OpenLedger& openLedger,
                             const std::function<void()>& goBack)
    : m_tabs(identified(new QTabBar, "simulatorTabs", Text::tr("Parts of the simulator"))) {
    auto* pages = new QStackedLayout;
    auto* playground = identified(new Playground(readers, openLedger), "playground");
    const auto add = [&](const QString& title, QWidget* page) {
        page->setMinimumSize(640, 360);
        pages->addWidget(page);
        new QShortcut(Qt::CTRL | Qt::Key(Qt::Key_1 + m_tabs->count()), this, this,
                      [this, tab = m_tabs->count()] { showTab(Tab(tab)); });
        m_tabs->addTab(title);
    };
    add(Text::tr("Simulator"), playground);
    add(Text::tr("Every handler"),
        new HandlerGrid(readers,
                        [this, playground](const QString& scenario, sim::HandlerKind handler, quint64 seed) {
                            playground->play(scenario, handler, seed);
                            showTab(Run);
                        }));
    auto* lessons = identified(new LessonsPage(readers, openLedger), "lessonsPage");
    add(Text::tr("Lessons"), lessons);
    add(Text::tr("Probe your endpoint"), new ProbePage([this, lessons](int number) {
            lessons->showLesson(number);
            showTab(Lessons);
        }));
    m_tabs->setExpanding(false);
    m_tabs->setFocusPolicy(Qt::NoFocus); // The arrow keys belong to the run.
    connect(m_tabs, &QTabBar::currentChanged, this, [pages](int tab) {
        pages->setCurrentIndex(tab);
        pages->currentWidget()->setFocus();
    });
    QPushButton* back = iconButton("previous", Text::tr("Leave the simulator"), goBack);
    back->setObjectName("leaveSimulator");
    setLayout(column({padded(row({back, m_tabs, stretch(), muted(Text::tr("F5: presenter mode"))}), 14, 5, 3),
                      rule(),
                      {pages, 1}},
                     0, 0));
    setFocusProxy(playground);
}

} // namespace hl::gui
