#include "gui/widgets/list_view.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace hl::gui {

namespace {

// Qt keeps eight bytes a row, and walks them all whenever their number changes. The start moves in steps, so
// that a list that is growing keeps its pages.
IdList shownPart(const IdList& ids, bool isNewestFirst) {
    constexpr qint64 step = 100'000;
    constexpr qint64 most = 1'200'000;
    return ids.part(isNewestFirst && ids.size() > most ? (ids.size() - most + step) / step * step : 0, most);
}

QString tabSeparated(Store& store, const Listing& listing, const std::vector<Column>& columns, Listing::Ids ids,
                     const Progress& progress) {
    constexpr size_t batch = 2000;
    QString text = spreadsheetHeader(columns);
    for (size_t first = 0; first < ids.size(); first += batch) {
        progress(qint64(first), std::ssize(ids));
        for (const Row& row : listing.rows(store, ids.subspan(first, std::min(batch, ids.size() - first))))
            text += spreadsheetLine(row.cells, store.zone());
    }
    return text;
}

} // namespace

ListView::ListView(Session& session, const Layout& layout)
    : m_model(session.readers(), layout.columns, session.zone(), layout.isNewestFirst),
      m_table(new ReportTable(layout.name, m_model, layout.optionalColumns)),
      m_emptyButton(button("emptyAction", {}, [this] { m_emptyAction(); })), m_load(session.readers()),
      m_copy(session.readers()) {
    m_table->setAccessibleName(layout.purpose);
    m_emptyTitle->setAlignment(Qt::AlignCenter);
    m_emptyText->setAlignment(Qt::AlignCenter);
    m_stack->addWidget(m_table);
    m_stack->addWidget(holding(column(
        {stretch(), m_emptyTitle, m_emptyText, row({stretch(), m_emptyButton, stretch()}), stretch()}, 8)));
    m_cutShort->setContentsMargins(16, 4, 16, 4);
    m_cutShort->hide();
    setLayout(column({m_banner, {m_stack, 1}, m_cutShort}, 0, 0));
    setFocusProxy(m_table);

    m_banner->follow(m_load, Text::tr("Searching…"), [this] {
        showEmpty({Text::tr("Search cancelled"), Text::tr("Change a filter to search again."), {}, {}});
    });
    m_banner->follow(m_copy, Text::tr("Copying…"));
    connect(&m_load, &Query::failed, this,
            [this](const QString& message) { showEmpty({Text::tr("This cannot be shown"), message, {}, {}}); });
    connect(&m_copy, &Query::failed, &m_load, &Query::failed);
    connect(&m_model, &PagedModel::failed, &m_load, &Query::failed);
    connect(&m_model, &PagedModel::dataChanged, this, &ListView::announceCurrent);
    const auto choose = [this](const QModelIndex& current) {
        if (m_isUpdating || !current.isValid())
            return;
        // Taking the focus makes a row current without selecting it, yet the trace will show it.
        if (QGuiApplication::mouseButtons() == Qt::NoButton &&
            m_table->selectionModel()->selection().isEmpty() &&
            m_table->selectionBehavior() == QTableView::SelectRows)
            m_table->selectionModel()->select(current, QItemSelectionModel::Select | QItemSelectionModel::Rows);
        m_currentId = m_model.idAt(current.row());
        m_owesAnnouncement = true;
        announceCurrent();
    };
    connect(m_table->selectionModel(), &QItemSelectionModel::currentChanged, this, choose);
    connect(m_table, &QTableView::clicked, this, choose);
    connect(m_table, &QTableView::activated, this, [this](const QModelIndex& index) {
        if (const Row* loaded = m_model.loadedRow(index.row()))
            emit activated(loaded->id);
    });

    QAction* copy = m_table->addAction(Text::tr("Copy for a spreadsheet"), QKeySequence::Copy, this,
                                       &ListView::copySelection);
    copy->setShortcutContext(Qt::WidgetShortcut);
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
}

void ListView::load(Load load, EmptyState whenEmpty) {
    m_load.run(
        [load = std::move(load), isNewestFirst = m_model.isNewestFirst(),
         prepare = m_model.preparer(m_table->verticalScrollBar()->value())](Store& store,
                                                                            const Progress& progress) {
            Listing listing = load(store, progress);
            const qint64 whole = listing.ids.size();
            listing.ids = shownPart(listing.ids, isNewestFirst);
            return std::pair(prepare(store, listing), whole);
        },
        [this, whenEmpty = std::move(whenEmpty)](const std::pair<PagedModel::Update, qint64>& result) {
            const qint64 shown = result.first.listing.ids.size();
            m_cutShort->setText(fill(Text::tr("Showing %1 of %2 rows. Search, or move the time cursor, to "
                                              "reach the rest. Exports have them all."),
                                     grouped(shown), grouped(result.second)));
            m_cutShort->setVisible(shown < result.second);
            adopt(result.first, whenEmpty);
        });
}

void ListView::adopt(const PagedModel::Update& update, const EmptyState& whenEmpty) {
    {
        const QScopedValueRollback updating(m_isUpdating, true);
        const int scrolled = m_table->verticalScrollBar()->value();
        const int before = m_model.rowCount();
        m_table->setAutoScroll(false);
        const bool continues = m_model.apply(update);
        const std::optional<int> row = m_model.rowOf(m_currentId);
        if (row && (m_owesScroll || m_table->selectionModel()->selection().isEmpty()))
            m_table->selectionModel()->setCurrentIndex(
                m_model.index(*row, std::max(0, m_table->currentIndex().column())),
                QItemSelectionModel::ClearAndSelect |
                    (m_table->selectionBehavior() == QTableView::SelectRows ? QItemSelectionModel::Rows
                                                                            : QItemSelectionModel::NoUpdate));
        m_table->setAutoScroll(true);
        // New rows come in at the top. Someone who has scrolled down keeps their place.
        if (scrolled > 0 && (!continues || (m_model.isNewestFirst() && before != m_model.rowCount()))) {
            m_table->doItemsLayout();
            m_table->verticalScrollBar()->setValue(continues ? scrolled + m_model.rowCount() - before : 0);
        }
        if (row && std::exchange(m_owesScroll, false))
            m_table->scrollTo(m_model.index(*row, 0), QTableView::PositionAtCenter);
    }
    if (m_model.rowCount() == 0)
        showEmpty(whenEmpty);
    else
        m_stack->setCurrentWidget(m_table);
    m_table->viewport()->update();
    announceCurrent();
    emit loaded();
}

void ListView::showEmpty(const EmptyState& state) {
    m_emptyTitle->setText(state.title);
    m_emptyText->setText(state.text);
    m_emptyButton->setText(state.actionText);
    m_emptyButton->setVisible(bool(state.action));
    m_emptyAction = state.action;
    m_stack->setCurrentIndex(1);
}

void ListView::reveal(qint64 id) {
    m_currentId = id;
    m_owesScroll = true;
    m_owesAnnouncement = true;
}

void ListView::announceCurrent() {
    const std::optional<int> row = m_isUpdating ? std::nullopt : m_model.rowOf(m_currentId);
    // In a list that is numbered by place, the same row can come to hold another thing.
    if (const Row* loaded = row ? m_model.loadedRow(*row) : nullptr;
        loaded != nullptr && (m_owesAnnouncement || loaded->id != m_announcedId)) {
        m_owesAnnouncement = false;
        m_announcedId = loaded->id;
        emit chosen(loaded->id, m_table->currentIndex().column());
    }
}

void ListView::copySelection() {
    m_copy.run([listing = m_model.listing(), columns = m_model.columns(), ids = m_table->selectedIds()](
                   Store& store,
                   const Progress& progress) { return tabSeparated(store, listing, columns, ids, progress); },
               [](const QString& text) { QGuiApplication::clipboard()->setText(text); });
}

} // namespace hl::gui
