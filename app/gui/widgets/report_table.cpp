#include "gui/widgets/report_table.h"

#include "gui/widgets/parts.h"

#include <QGuiApplication>
#include <QHeaderView>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSettings>

namespace hl::gui {

using theme::px;

ReportTable::ReportTable(const char* name, PagedModel& model, std::vector<int> optionalColumns)
    : m_model(&model), m_delegate(new CellDelegate(this, model.columns(), model.zone())),
      m_optional(std::move(optionalColumns)), m_needed(model.columns().size()),
      m_choices(QSettings().value(fill("columns/%1", name)).toMap()) {
    setObjectName(name);
    QTableView::setModel(&model);
    setItemDelegate(m_delegate);
    setFrameShape(NoFrame);
    setShowGrid(false);
    setWordWrap(false);
    setAlternatingRowColors(true);
    setSelectionBehavior(SelectRows);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(CellDelegate::rowHeight());

    QHeaderView* header = horizontalHeader();
    // A header asks its selection model about every row of a selected column, so it gets an empty one.
    header->setSelectionModel(new QItemSelectionModel(&model, this));
    header->setSectionsClickable(false);
    header->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(header, &QWidget::customContextMenuRequested, this, &ReportTable::showColumnMenu);
    connect(header, &QHeaderView::sectionResized, this, [this](int column, int /*before*/, int width) {
        if (!m_isFitting && width > 0 && QGuiApplication::mouseButtons() != Qt::NoButton &&
            horizontalHeader()->underMouse())
            remember(fill("width %1", column), width);
    });
    m_measureSoon.setSingleShot(true);
    connect(&m_measureSoon, &QTimer::timeout, this, &ReportTable::measure);
    const auto measureSoon = [this] {
        if (!m_measureSoon.isActive())
            m_measureSoon.start(m_needed.front() == 0 ? 0 : 80);
    };
    connect(&model, &PagedModel::dataChanged, this, measureSoon);
    connect(&model, &PagedModel::modelReset, this, &ReportTable::fitColumns);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, measureSoon);
}

std::vector<qint64> ReportTable::selectedIds() const {
    std::vector<bool> isSelected(size_t(m_model->rowCount()));
    for (const QItemSelectionRange& range : selectionModel()->selection())
        std::fill(isSelected.begin() + range.top(), isSelected.begin() + range.bottom() + 1, true);
    std::vector<qint64> ids;
    for (int row = 0; row < std::ssize(isSelected); ++row)
        if (isSelected[size_t(row)])
            ids.push_back(m_model->idAt(row));
    return ids;
}

// Columns only ever widen, so that they hold still while the rows change.
void ReportTable::measure() {
    const std::vector<int> before = m_needed;
    const int top = std::max(0, rowAt(0));
    const int end = std::min(m_model->rowCount(), top + (viewport()->height() / CellDelegate::rowHeight()) + 2);
    for (int row = top; row < end; ++row) {
        const Row* loaded = m_model->loadedRow(row);
        for (size_t column = 0; loaded != nullptr && column < m_needed.size(); ++column)
            m_needed[column] =
                std::max(m_needed[column], m_delegate->widthOf(loaded->cells.at(column), fontMetrics()));
    }
    if (m_needed != before)
        fitColumns();
}

void ReportTable::fitColumns() {
    const QScopedValueRollback fitting(m_isFitting, true);
    const std::vector<Column>& columns = m_model->columns();
    std::vector<int> widths;
    for (size_t i = 0; i < columns.size(); ++i) {
        const bool isText = columns[i].kind == Column::Kind::Prose || columns[i].kind == Column::Kind::Name;
        const int title = QFontMetrics(theme::font(92, true)).horizontalAdvance(columns[i].title) + px(18);
        const int content = isText
                                ? std::min(m_needed[i], px(columns[i].kind == Column::Kind::Prose ? 190 : 150))
                                : m_needed[i];
        const bool isShown = m_choices.value(fill("shown %1", i), true).toBool();
        widths.push_back(isShown ? m_choices.value(fill("width %1", i), std::max(title, content)).toInt() : 0);
    }
    const auto spare = [&] { return viewport()->width() - std::reduce(widths.begin(), widths.end()); };
    for (const int column : m_optional)
        if (spare() < 0 && !m_choices.contains(fill("shown %1", column)))
            widths.at(size_t(column)) = 0;
    // Prose takes up the slack, but on a wide screen leaves some for names that were cut.
    for (size_t i = 0; i < columns.size(); ++i)
        if (columns[i].kind == Column::Kind::Name && widths[i] > 0 && !m_choices.contains(fill("width %1", i)))
            widths[i] +=
                std::clamp(std::min(m_needed[i], px(320)) - widths[i], 0, std::max(0, (spare() - px(120)) / 2));
    if (const auto prose =
            size_t(std::ranges::find(columns, Column::Kind::Prose, &Column::kind) - columns.begin());
        prose < columns.size() && widths[prose] > 0)
        widths[prose] =
            std::max(m_choices.value(fill("width %1", prose), px(110)).toInt(), widths[prose] + spare());
    for (int column = 0; const int width : widths) {
        setColumnHidden(column, width == 0);
        if (width > 0)
            setColumnWidth(column, width);
        ++column;
    }
    setHorizontalScrollBarPolicy(spare() < 0 ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
}

void ReportTable::remember(const QString& key, const QVariant& value) {
    m_choices[key] = value;
    QSettings().setValue("columns/" + objectName(), m_choices);
}

void ReportTable::showColumnMenu(QPoint at) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (int column = 1; column < m_model->columnCount(); ++column) {
        QAction* action = menu->addAction(m_model->columns()[size_t(column)].title);
        action->setCheckable(true);
        action->setChecked(!isColumnHidden(column));
        connect(action, &QAction::triggered, this, [this, column](bool isShown) {
            remember(fill("shown %1", column), isShown);
            fitColumns();
        });
    }
    menu->addSeparator();
    menu->addAction(Text::tr("Fit columns automatically"), this, [this] {
        m_choices.clear();
        QSettings().remove("columns/" + objectName());
        fitColumns();
    });
    menu->popup(horizontalHeader()->mapToGlobal(at));
}

void ReportTable::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fitColumns();
    m_measureSoon.start(0);
}

void ReportTable::changeEvent(QEvent* event) {
    QTableView::changeEvent(event);
    if (event->type() != QEvent::FontChange)
        return;
    verticalHeader()->setDefaultSectionSize(CellDelegate::rowHeight());
    std::ranges::fill(m_needed, 0);
    m_measureSoon.start(0);
}

} // namespace hl::gui
