#pragma once

#include "reports/balance_tree.h"

#include <QAbstractItemModel>

namespace hl::gui {

class BalanceModel : public QAbstractItemModel {
public:
    enum Columns : quint8 { Name, Then, Now, Change, EveryCopy };

    // A tree with figures for then, now and, if wanted, then with every copy counted.
    struct Figures {
        BalanceTree tree;
        std::vector<std::array<Cell, 5>> cells;
        explicit Figures(BalanceTree filled = {});
    };

    void show(std::shared_ptr<const Figures> figures, bool isLive);

    [[nodiscard]] const std::vector<Column>& columns() const { return m_columns; }
    [[nodiscard]] const Figures& figures() const { return *m_figures; }
    [[nodiscard]] const BalanceTree::Node& nodeAt(const QModelIndex& index) const;
    [[nodiscard]] QModelIndex indexOf(size_t node) const;

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override {
        return int(m_columns.size());
    }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    static std::vector<Column> columnsFor(bool isLive);

    std::vector<Column> m_columns = columnsFor(true);
    std::shared_ptr<const Figures> m_figures = std::make_shared<Figures>();
    Zone m_zone;
};

} // namespace hl::gui
