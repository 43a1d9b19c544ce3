#pragma once

#include "domain/table.h"

#include <QStyledItemDelegate>

namespace hl::gui {

// Paints a report's cells: amounts right-aligned and never cut, names cut in the middle, statuses as badges.
class CellDelegate : public QStyledItemDelegate {
public:
    CellDelegate(QObject* parent, std::vector<Column> columns, Zone zone)
        : QStyledItemDelegate(parent), m_columns(std::move(columns)), m_zone(std::move(zone)) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

    [[nodiscard]] int widthOf(const Cell& cell, const QFontMetrics& metrics) const;
    static int rowHeight();

private:
    [[nodiscard]] QString shownText(const Cell& cell) const;

    std::vector<Column> m_columns;
    Zone m_zone;
    QDate m_today = QDate::currentDate();
};

} // namespace hl::gui
