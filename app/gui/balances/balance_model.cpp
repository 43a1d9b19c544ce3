#include "gui/balances/balance_model.h"

#include "gui/widgets/paged_model.h"
#include "gui/widgets/parts.h"

namespace hl::gui {

using Role = BalanceTree::Role;

BalanceModel::Figures::Figures(BalanceTree filled) : tree(std::move(filled)) {
    for (const BalanceTree::Node& node : tree.nodes) {
        const Currency currency = node.account.currency;
        const auto figure = [&](size_t set) {
            return set < node.figures.size() ? node.figures[set] : std::nullopt;
        };
        const auto cell = [&](size_t set) {
            return figure(set) ? Cell(Money{figure(set).value_or(0), currency}) : Cell();
        };
        const std::array names{QString(), currency.code(), node.account.name.section(u':', -1),
                               Text::tr("Total debits"), Text::tr("Total credits")};
        const Money change{qint64(quint64(figure(1).value_or(0)) - quint64(figure(0).value_or(0))), currency};
        cells.push_back({names.at(size_t(node.role)), cell(0), cell(1), blankIfZero(change), cell(2)});
    }
}

std::vector<Column> BalanceModel::columnsFor(bool isLive) {
    using enum Column::Kind;
    return {{Text::tr("Account"), Prose},
            {isLive ? Text::tr("Balance") : Text::tr("Then"), Amount},
            {Text::tr("Now"), Amount},
            {Text::tr("Change"), Amount},
            {isLive ? Text::tr("With every copy") : Text::tr("Then, with every copy"), Amount}};
}

void BalanceModel::show(std::shared_ptr<const Figures> figures, bool isLive) {
    const bool isNewShape = figures->tree.nodeOfAccount.size() != m_figures->tree.nodeOfAccount.size();
    if (isNewShape)
        beginResetModel();
    m_figures = std::move(figures);
    m_columns = columnsFor(isLive);
    if (isNewShape)
        endResetModel();
    emit headerDataChanged(Qt::Horizontal, Then, Then);
    if (const int currencies = rowCount({}); currencies > 0)
        emit dataChanged(index(0, 0, {}),
                         index(currencies - 1, EveryCopy, {})); // A view repaints all it shows.
}

const BalanceTree::Node& BalanceModel::nodeAt(const QModelIndex& index) const {
    return m_figures->tree.nodes.at(index.isValid() ? index.internalId() : 0);
}

QModelIndex BalanceModel::indexOf(size_t node) const {
    return node == 0 ? QModelIndex() : createIndex(int(m_figures->tree.nodes.at(node).row), 0, node);
}

QModelIndex BalanceModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, nodeAt(parent).children.at(size_t(row)))
                                         : QModelIndex();
}

QModelIndex BalanceModel::parent(const QModelIndex& child) const {
    return indexOf(nodeAt(child).parent);
}

int BalanceModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0 : int(nodeAt(parent).children.size());
}

QVariant BalanceModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const BalanceTree::Node& node = nodeAt(index);
    const auto column = size_t(index.column());
    if (role == Qt::FontRole && node.role != Role::Account)
        return theme::font(100, true);
    if (role == Qt::ForegroundRole && column == EveryCopy && node.figures.back() != node.figures.front())
        return theme::colorOf(Tone::Bad);
    if (role == Qt::ForegroundRole && column == Change)
        return theme::past();
    return cellData(m_figures->cells.at(index.internalId()).at(column), m_columns.at(column), m_zone, role);
}

QVariant BalanceModel::headerData(int section, Qt::Orientation orientation, int role) const {
    return columnData(m_columns, section, orientation, role);
}

} // namespace hl::gui
