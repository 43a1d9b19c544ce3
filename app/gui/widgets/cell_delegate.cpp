#include "gui/widgets/cell_delegate.h"

#include "gui/style/icons.h"
#include "gui/style/theme.h"
#include "gui/widgets/paged_model.h"

#include <QPainter>

namespace hl::gui {

using theme::px;

int CellDelegate::rowHeight() {
    return px(27);
}

// The year goes without saying for half a year.
QString CellDelegate::shownText(const Cell& cell) const {
    const auto* at = std::get_if<Instant>(&cell);
    if (at == nullptr)
        return hl::displayText(cell, m_zone);
    return m_zone.format(*at,
                         qAbs(m_zone.date(*at).daysTo(m_today)) < 180 ? "d MMM HH:mm:ss" : "d MMM yyyy HH:mm");
}

int CellDelegate::widthOf(const Cell& cell, const QFontMetrics& metrics) const {
    return metrics.horizontalAdvance(shownText(cell).left(80)) +
           px(std::holds_alternative<Badge>(cell) ? 38 : 18);
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const {
    const auto* cell = index.data(cellRole).value<const Cell*>();
    return {cell == nullptr ? 0 : widthOf(*cell, QFontMetrics(theme::font(100, true))), rowHeight()};
}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
    painter->save();
    if (option.state.testFlag(QStyle::State_Selected))
        painter->fillRect(option.rect, option.palette.highlight());
    if (option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange))
        painter->fillRect(option.rect.left(), option.rect.bottom() - 1, option.rect.width(), 2,
                          theme::accent());
    const QRect inside = option.rect.adjusted(px(8), 0, -px(8), 0);
    const Column& column = m_columns.at(size_t(index.column()));
    const QVariant font = index.data(Qt::FontRole);
    painter->setFont(font.isValid() ? font.value<QFont>() : option.font);
    const auto* cell = index.data(cellRole).value<const Cell*>();
    if (const auto* badge = std::get_if<Badge>(cell)) {
        paintBadge(*painter, inside, *badge);
    } else if (cell != nullptr) {
        const bool isMain = column.kind == Column::Kind::Prose || column.kind == Column::Kind::Amount;
        const QVariant color = index.data(Qt::ForegroundRole);
        const QColor usual = isMain ? theme::text() : theme::muted();
        painter->setPen(color.isValid() ? color.value<QColor>() : usual);
        QString text = shownText(*cell);
        // Half an amount would be read as another amount.
        if (column.isRightAligned() && painter->fontMetrics().horizontalAdvance(text) > option.rect.width())
            text = "###";
        else if (!column.isRightAligned())
            text = painter->fontMetrics().elidedText(
                text, column.kind == Column::Kind::Name ? Qt::ElideMiddle : Qt::ElideRight, inside.width());
        painter->drawText(inside,
                          Qt::TextDontClip | Qt::AlignVCenter |
                              (column.isRightAligned() ? Qt::AlignRight : Qt::AlignLeft),
                          text);
    }
    painter->restore();
}

} // namespace hl::gui
