#include "gui/simulator/handler_grid.h"

#include "gui/widgets/cell_delegate.h"
#include "gui/widgets/paged_model.h"
#include "sim/sweep.h"

#include <QHeaderView>
#include <QRegularExpression>
#include <QResizeEvent>
#include <QShortcut>
#include <QTableWidget>

namespace hl::gui {

namespace {
constexpr auto handlerNames = namesOf(sim::HandlerKind{});
constexpr int handlerCount = int(handlerNames.size());
constexpr int chaosSeeds = 20;
} // namespace

HandlerGrid::HandlerGrid(Readers& readers, const Open& open)
    : m_query(readers), m_table(identified(new QTableWidget(int(sim::builtInScenarios().size()), handlerCount),
                                           "grid", Text::tr("Handlers against scenarios"))) {
    m_cells.reserve(size_t(m_table->rowCount()) * handlerCount); // The items point into it.
    QStringList titles(handlerNames.begin(), handlerNames.end());
    m_table->setHorizontalHeaderLabels(titles.replaceInStrings(QRegularExpression("(-.+-)"), "\\1\n"));
    m_table->setVerticalHeaderLabels(sim::builtInScenarios());
    m_table->setItemDelegate(
        new CellDelegate(m_table, std::vector<Column>(handlerCount, {{}, Column::Kind::Status}), {}));
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    m_table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    m_table->verticalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_table->setFrameShape(QFrame::NoFrame);
    m_table->setShowGrid(false);
    m_table->setAlternatingRowColors(true);
    m_table->setCornerButtonEnabled(false);
    m_table->setTabKeyNavigation(false);
    m_table->setEditTriggers(QTableWidget::NoEditTriggers);
    m_table->setSelectionMode(QTableWidget::SingleSelection);
    setLayout(
        column({muted(fill(Text::tr("Each cell is a real run; chaos is %1 of them. Click one to watch it."),
                           chaosSeeds)),
                {m_table, 1}},
               12));
    setFocusProxy(m_table);
    const auto openCurrent = [this, open] {
        if (const auto cell = (size_t(m_table->currentRow()) * handlerCount) + size_t(m_table->currentColumn());
            cell < m_seeds.size())
            open(sim::builtInScenarios().at(m_table->currentRow()), sim::HandlerKind(m_table->currentColumn()),
                 m_seeds[cell]);
    };
    connect(m_table, &QTableWidget::cellClicked, this, openCurrent);
    new QShortcut(Qt::Key_Return, m_table, this, openCurrent, Qt::WidgetShortcut);
}

void HandlerGrid::resizeEvent(QResizeEvent* event) {
    // Eight columns of large type do not fit on a projector.
    m_table->setFont(theme::font(theme::isPresenting() && event->size().width() < 1500 ? 84 : 100));
    for (QHeaderView* header : {m_table->horizontalHeader(), m_table->verticalHeader()})
        header->setFont(theme::font(92, true));
}

void HandlerGrid::showEvent(QShowEvent* /*event*/) {
    if (m_cells.empty() && !m_query.isBusy())
        fillCell(0);
}

void HandlerGrid::fillCell(int cell) {
    if (cell == m_table->rowCount() * handlerCount)
        return;
    m_query.run(
        [cell](const Progress& progress) {
            const sim::Scenario scenario = sim::Scenario::load(sim::builtInScenarios().at(cell / handlerCount));
            return sim::sweep(scenario, sim::HandlerKind(cell % handlerCount),
                              scenario.rates.empty() ? 1 : chaosSeeds, progress);
        },
        [this, cell](const sim::Sweep& sweep) {
            const Badge badge = sweep.violations.empty()
                                    ? Badge{Text::tr("holds"), Tone::Good}
                                    : Badge{nameOf(sweep.violations.begin()->first), Tone::Bad};
            m_seeds.push_back(sweep.firstFailingSeed.value_or(1));
            auto* item = new QTableWidgetItem(badge.word);
            item->setData(cellRole, QVariant::fromValue<const Cell*>(&m_cells.emplace_back(badge)));
            item->setToolTip(plainTip(sweep.summary()));
            m_table->setItem(cell / handlerCount, cell % handlerCount, item);
            fillCell(cell + 1);
        });
}

} // namespace hl::gui
