#include "gui/trace/step_list.h"

#include "gui/style/icons.h"
#include "gui/widgets/parts.h"

#include <QPainter>
#include <QShortcut>
#include <QStyledItemDelegate>

namespace hl::gui {

using theme::px;

class StepList::Painter : public QStyledItemDelegate {
public:
    explicit Painter(StepList* list) : QStyledItemDelegate(list), m_list(list) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/,
                                 const QModelIndex& index) const override {
        return {0, px(43) + reasonHeight(size_t(index.row())) + dividerHeight(size_t(index.row()))};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const auto row = size_t(index.row());
        const TraceStep& step = m_list->m_steps.at(row);
        const QRect rect = option.rect.adjusted(0, dividerHeight(row), 0, 0);
        painter->save();
        painter->setFont(theme::font(88, true));
        if (dividerHeight(row) > 0) {
            painter->fillRect(rect.left() + 6, option.rect.top() + px(4), rect.width() - 12, 1, theme::past());
            paintLine(*painter, {rect.left() + 6, option.rect.top() + px(6), rect.width(), px(18)},
                      Text::tr("Not yet known at this moment"), theme::past());
        }
        const bool isPointedAt =
            option.state.testFlag(QStyle::State_MouseOver) && step.link.kind != Link::Kind::None;
        const bool hasFocus =
            option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
        if (isPointedAt || hasFocus)
            paintRounded(*painter, rect, theme::mix(theme::chrome(), theme::accent(), 10),
                         hasFocus ? theme::accent() : Qt::transparent);
        const QRect shape(rect.left() + 6, rect.top() + px(5), px(16), px(16));
        if (row + 1 < m_list->m_steps.size() && dividerHeight(row + 1) == 0)
            painter->fillRect(shape.center().x(), shape.bottom() + px(4), 2, px(19) + reasonHeight(row),
                              theme::border());
        paintIcon(*painter, shape, shapeOf(step.tone), theme::colorOf(step.tone));

        const QRect title(shape.right() + px(8), rect.top() + px(3), rect.right() - shape.right() - px(12),
                          px(19));
        painter->setFont(
            theme::font(100, step.link == m_list->m_current && m_list->m_current.kind != Link::Kind::Message));
        paintLine(*painter, title, printable(step.title), step.isLater ? theme::muted() : theme::text());
        painter->setFont(theme::font(88));
        const QString time = m_list->m_zone.format(step.at, "d MMM HH:mm:ss · ");
        const QString detail = time + hl::displayText(shortened(step.detail, 160), m_list->m_zone);
        if (reasonHeight(row) == 0) {
            paintLine(*painter, title.translated(0, px(18)), detail, theme::muted());
        } else {
            painter->setPen(theme::muted());
            painter->drawText(QRect(title.bottomLeft(), QPoint(title.right(), rect.bottom())), Qt::TextWordWrap,
                              painter->fontMetrics().elidedText(detail, Qt::ElideRight, title.width() * 5 / 2));
        }
        painter->restore();
    }

private:
    // Why something was voided is what people come to read, so it gets three lines.
    [[nodiscard]] int reasonHeight(size_t row) const {
        return row < m_list->m_steps.size() && m_list->m_steps[row].tone == Tone::Undone ? px(30) : 0;
    }
    [[nodiscard]] int dividerHeight(size_t row) const {
        const auto& steps = m_list->m_steps;
        return row < steps.size() && steps[row].isLater && (row == 0 || !steps[row - 1].isLater) ? px(26) : 0;
    }
    StepList* m_list;
};

StepList::StepList(Zone zone, const std::function<void(const Link&)>& follow) : m_zone(std::move(zone)) {
    identified(this, "traceSteps", Text::tr("What led to it and what came of it"));
    setItemDelegate(new Painter(this));
    setFrameShape(NoFrame);
    setSelectionMode(NoSelection);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAutoFillBackground(false);
    viewport()->setAttribute(Qt::WA_Hover);
    viewport()->setCursor(Qt::PointingHandCursor);
    const auto followCurrent = [this, follow] {
        if (const auto row = size_t(currentRow());
            row < m_steps.size() && m_steps[row].link.kind != Link::Kind::None)
            follow(Link(m_steps[row].link));
    };
    connect(this, &QListWidget::clicked, this, followCurrent);
    new QShortcut(Qt::Key_Return, this, this, followCurrent, Qt::WidgetShortcut);
}

void StepList::showSteps(std::vector<TraceStep> steps, const Link& current) {
    const int keptRow = current == m_current ? currentRow() : -1;
    clear();
    m_steps = std::move(steps);
    m_current = current;
    int height = 0;
    for (const TraceStep& step : m_steps) {
        const QString words =
            fill("%1\n%2\n%3", step.title, m_zone.formatWithZone(step.at), shortened(step.detail, 400));
        addItem(words);
        item(count() - 1)->setToolTip(plainTip(words));
        height += sizeHintForRow(count() - 1);
    }
    setCurrentRow(keptRow);
    setFixedHeight(height);
}

} // namespace hl::gui
