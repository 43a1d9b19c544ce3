#include "gui/balances/balances_pane.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QScrollBar>

namespace hl::gui {

using Role = BalanceTree::Role;

BalancesPane::BalancesPane(Session& session)
    : Pane(session, true), m_chart(new BalanceChart(session)),
      m_statement(new StatementPage(session,
                                    [this] {
                                        m_pages->setCurrentIndex(0);
                                        m_tree->setFocus();
                                    })),
      m_query(session.readers()) {
    m_tree->setModel(&m_model);
    m_tree->setItemDelegate(new CellDelegate(m_tree, m_model.columns(), session.zone()));
    m_tree->setFrameShape(QFrame::NoFrame);
    m_tree->setUniformRowHeights(true);
    m_tree->setAlternatingRowColors(true);
    m_tree->setExpandsOnDoubleClick(false);
    m_tree->setSelectionMode(QTreeView::ExtendedSelection);
    m_tree->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_tree->header()->setStretchLastSection(false);
    m_tree->header()->setSectionsMovable(false);
    m_tree->header()->setSectionResizeMode(BalanceModel::Name, QHeaderView::Stretch);
    m_tree->addAction(Text::tr("Copy for a spreadsheet"), QKeySequence::Copy, this, [this] { copyRows(); })
        ->setShortcutContext(Qt::WidgetShortcut);
    m_everyCopy->setToolTip(
        plainTip(Text::tr("Adds the balance as a system that booked every duplicate would show it. "
                          "That is often where a disputed figure came from.")));
    m_banner->follow(m_query, Text::tr("Counting copies…"), [this] { m_everyCopy->setChecked(false); });

    QWidget* chart = holding(column(
        {padded(row({{m_chartTitle, 1}, muted(Text::tr("◆ marks a void"))}), 16, 8, 0), {m_chart, 1}}, 0, 4));
    m_pages->addWidget(holding(column(
        {heading(Text::tr("Balances"), m_caption,
                 {m_everyCopy, button("openStatement", Text::tr("Statement"), [this] { openStatement(); })}),
         m_banner,
         {remembered("balances", Qt::Vertical, m_tree, chart, {370, 150}), 1}},
        0, 0)));
    m_pages->addWidget(m_statement);
    setFocusProxy(m_tree);

    connect(m_everyCopy, &QCheckBox::toggled, this, &BalancesPane::refresh);
    connect(&m_query, &Query::failed, this,
            [this](const QString& message) { m_banner->say(Tone::Bad, message); });
    connect(m_tree->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &BalancesPane::choose);
    connect(m_tree, &QTreeView::clicked, this, &BalancesPane::choose);
    connect(m_tree, &QTreeView::activated, this, &BalancesPane::openStatement);
    for (const auto signal : {&QTreeView::expanded, &QTreeView::collapsed})
        connect(m_tree, signal, this, [this](const QModelIndex& index) {
            m_isExpanded[m_model.nodeAt(index).account] = m_tree->isExpanded(index);
        });
}

void BalancesPane::refresh() {
    const View view = session().view();
    m_query.run(
        [view, memory = m_memory, countsCopies = m_everyCopy->isChecked()](Store& store,
                                                                           const Progress& progress) {
            if (const auto& accounts = store.accounts.all();
                accounts.size() + 1 != memory->shape.nodeOfAccount.size())
                memory->shape = BalanceTree::shapeOf(accounts);
            BalanceTree tree = memory->shape;
            const Totals then = totalsAt(store, view.moment.tally.entries, view.effectiveThrough);
            tree.addFigures(then);
            tree.addFigures(view.isLive ? then
                                        : totalsAt(store, view.latest.tally.entries, view.effectiveThrough));
            if (countsCopies) {
                Totals inflated =
                    memory->copies.extraAt(store, view.moment.tally.requests, view.effectiveThrough, progress);
                for (const AccountId account : then.usedAccounts())
                    inflated.add(account, then.of(account));
                tree.addFigures(inflated);
            }
            return std::make_shared<const BalanceModel::Figures>(std::move(tree));
        },
        [this, isLive = view.isLive](const auto& figures) { adopt(figures, isLive); });
}

void BalancesPane::adopt(const std::shared_ptr<const BalanceModel::Figures>& figures, bool isLive) {
    const bool isNewShape = figures->tree.nodes.size() != m_model.figures().tree.nodes.size() ||
                            figures->tree.nodeOfAccount.size() != m_model.figures().tree.nodeOfAccount.size();
    const int scrolled = m_tree->verticalScrollBar()->value();
    m_model.show(figures, isLive);
    if (isNewShape) {
        restoreTree();
        m_tree->doItemsLayout();
        m_tree->verticalScrollBar()->setValue(scrolled);
    }
    const auto& nodes = figures->tree.nodes;
    int widest = theme::px(104);
    bool agrees = true;
    for (const size_t currency : nodes[0].children) {
        const size_t credits = nodes[currency].children.back();
        agrees = agrees && nodes[credits].figures == nodes[credits - 1].figures;
        for (const Cell& cell : figures->cells[credits])
            widest = std::max(
                widest,
                QFontMetrics(theme::font(100, true)).horizontalAdvance(displayText(cell, session().zone())) +
                    theme::px(28));
    }
    for (const int column : {BalanceModel::Then, BalanceModel::Now, BalanceModel::Change})
        m_tree->setColumnWidth(column, widest);
    m_tree->setColumnWidth(BalanceModel::EveryCopy, std::max(widest, theme::px(152)));
    m_tree->setColumnHidden(BalanceModel::Now, isLive);
    m_tree->setColumnHidden(BalanceModel::Change, isLive);
    m_tree->setColumnHidden(BalanceModel::EveryCopy, nodes[0].figures.size() < 3);
    m_caption->setTone(agrees ? std::nullopt : std::optional(Tone::Bad));
    if (nodes.size() == 1)
        m_caption->setText(Text::tr("No entries yet. Send a test event under Sources."));
    else
        m_caption->setText(agrees ? Text::tr("Debits (+) and credits (−) agree in every currency")
                                  : Text::tr("Debits and credits differ. Run verify."));
}

// Opens what the user had open, and anything else that is small; then selects the same account, or the oldest.
void BalancesPane::restoreTree() {
    constexpr size_t manyChildren = 40;
    const auto& nodes = m_model.figures().tree.nodes;
    size_t selected = 0;
    for (size_t number = 1; number < nodes.size(); ++number) {
        const BalanceTree::Node& node = nodes[number];
        if (!node.children.empty() &&
            m_isExpanded.try_emplace(node.account, node.children.size() < manyChildren).first->second)
            m_tree->expand(m_model.indexOf(number));
        if (node.role == Role::Account &&
            std::tie(node.account.name, node.account.currency) == std::tie(m_account.name, m_account.currency))
            selected = number;
    }
    if (selected != 0) {
        const QSignalBlocker quietly(m_tree->selectionModel());
        m_tree->setCurrentIndex(m_model.indexOf(selected));
    } else if (nodes.size() > 1) {
        m_tree->setCurrentIndex(m_model.indexOf(m_model.figures().tree.nodeOfAccount.at(1)));
    }
}

void BalancesPane::choose(const QModelIndex& index) {
    const BalanceTree::Node& node = m_model.nodeAt(index);
    if (node.role != Role::Account)
        return;
    m_account = node.account;
    m_chartTitle->setText(
        fill(Text::tr("%1 in %2, as known over time"), m_account.name, m_account.currency.code()));
    m_chart->setAccount(m_account);
    emit session().selected({Link::Kind::Account, 0, m_account});
}

void BalancesPane::openStatement() {
    if (m_account.name.isEmpty())
        return;
    m_statement->setAccount(m_account);
    m_pages->setCurrentWidget(m_statement);
    m_statement->setFocus();
}

void BalancesPane::copyRows() const {
    std::vector<Column> columns{{Text::tr("Currency")}};
    std::vector<size_t> shown;
    for (size_t column = 0; column < m_model.columns().size(); ++column)
        if (!m_tree->isColumnHidden(int(column))) {
            shown.push_back(column);
            columns.push_back(m_model.columns()[column]);
        }
    QString text = spreadsheetHeader(columns);
    for (QModelIndex index = m_model.index(0, 0, {}); index.isValid(); index = m_tree->indexBelow(index)) {
        const BalanceTree::Node& node = m_model.nodeAt(index);
        if (node.role == Role::Currency || !m_tree->selectionModel()->isSelected(index))
            continue;
        std::vector<Cell> cells{node.account.currency.code()};
        for (const size_t column : shown)
            cells.push_back(column == 0 && node.role == Role::Account
                                ? node.account.name
                                : m_model.figures().cells[index.internalId()].at(column));
        text += spreadsheetLine(cells, session().zone());
    }
    QGuiApplication::clipboard()->setText(text);
}

} // namespace hl::gui
