#include "gui/style/flat_style.h"

#include "gui/style/icons.h"
#include "gui/style/theme.h"

#include <QPainter>
#include <QPushButton>
#include <QStyleOption>

namespace hl::gui {

using theme::px;

namespace {

bool has(const QStyleOption* option, QStyle::State state) {
    return option->state.testFlags(state);
}

bool isPrimary(const QStyleOption* option, const QWidget* widget) {
    return widget != nullptr && widget->property("primary").toBool() && has(option, QStyle::State_Enabled);
}

QColor strongBorder() {
    return theme::mix(theme::border(), theme::text(), 10);
}

QRect centred(const QRect& in, int side) {
    return QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {side, side}, in);
}

void paintButton(const QStyleOption* option, QPainter& painter, const QWidget* widget) {
    QColor fill = isPrimary(option, widget) ? theme::accent() : option->palette.button().color();
    QColor edge = isPrimary(option, widget) ? fill : strongBorder();
    if (has(option, QStyle::State_On)) {
        fill = theme::wash(theme::accent());
        edge = theme::accent();
    }
    if (has(option, QStyle::State_Sunken) || has(option, QStyle::State_MouseOver | QStyle::State_Enabled))
        fill = theme::mix(fill, theme::text(), has(option, QStyle::State_Sunken) ? 14 : 6);
    paintRounded(painter, option->rect, fill, edge);
    if (has(option, QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange))
        paintRounded(painter, option->rect.adjusted(2, 2, -2, -2), Qt::transparent,
                     isPrimary(option, widget) ? theme::surface() : theme::accent(), 4);
}

void paintField(const QStyleOption* option, QPainter& painter, const QColor& fill) {
    paintRounded(painter, option->rect, fill,
                 has(option, QStyle::State_HasFocus) ? theme::accent() : strongBorder());
}

void paintTick(const QStyleOption* option, QPainter& painter, bool isRound) {
    const bool isOn = has(option, QStyle::State_On);
    const QColor color = has(option, QStyle::State_Enabled) ? theme::accent() : strongBorder();
    paintRounded(painter, option->rect, isOn ? color : theme::surface(), isOn ? color : theme::muted(),
                 isRound ? option->rect.height() / 2 : 3);
    if (isOn)
        paintIcon(painter, centred(option->rect, px(isRound ? 16 : 12)), isRound ? "quiet" : "tick",
                  theme::surface());
}

} // namespace

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    switch (element) {
    case PE_PanelButtonCommand:
    case PE_PanelButtonTool:
        paintButton(option, *painter, widget);
        break;
    case PE_PanelLineEdit:
        if (const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
            frame != nullptr && frame->lineWidth > 0)
            paintField(option, *painter, has(option, State_Enabled) ? theme::surface() : theme::chrome());
        break;
    case PE_IndicatorCheckBox:
    case PE_IndicatorRadioButton:
        paintTick(option, *painter, element == PE_IndicatorRadioButton);
        break;
    case PE_IndicatorBranch:
        if (has(option, State_Children))
            paintIcon(*painter, centred(option->rect, px(13)), has(option, State_Open) ? "down" : "next",
                      theme::muted());
        break;
    case PE_PanelMenu:
    case PE_FrameMenu:
        paintRounded(*painter, option->rect, element == PE_PanelMenu ? theme::surface() : Qt::transparent,
                     theme::mix(theme::border(), theme::text(), 22), 0);
        break;
    case PE_Frame:
        paintRounded(*painter, option->rect, Qt::transparent, theme::border(), 0);
        break;
    case PE_FrameTabBarBase:
    case PE_PanelScrollAreaCorner:
        break;
    case PE_FrameFocusRect:
        if (has(option, State_KeyboardFocusChange) && qobject_cast<const QPushButton*>(widget) == nullptr)
            paintRounded(*painter, option->rect, Qt::transparent, theme::accent(), 3);
        break;
    default:
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    const QRect rect = option->rect;
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
    const auto* header = qstyleoption_cast<const QStyleOptionHeader*>(option);
    if (element == CE_PushButtonLabel && button != nullptr && isPrimary(option, widget)) {
        QStyleOptionButton inverted = *button;
        inverted.palette.setColor(QPalette::ButtonText, theme::surface());
        QProxyStyle::drawControl(element, &inverted, painter, widget);
    } else if (element == CE_HeaderSection || element == CE_HeaderEmptyArea) {
        painter->fillRect(rect, theme::surface());
        if (header == nullptr || header->orientation == Qt::Horizontal)
            painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, theme::border());
    } else if (element == CE_HeaderLabel && header != nullptr) {
        painter->setFont(theme::font(92, true));
        const QStringList lines = header->text.split(u'\n');
        const int lineHeight = painter->fontMetrics().height();
        QRect line = header->rect.adjusted(px(6), 0, -px(6), -lineHeight * int(lines.size() - 1));
        for (const QString& text : lines) {
            paintLine(*painter, line, text, theme::muted(), header->textAlignment);
            line.translate(0, lineHeight);
        }
    } else if (element == CE_ComboBoxLabel) {
        painter->translate(px(4), 0);
        QProxyStyle::drawControl(element, option, painter, widget);
        painter->translate(-px(4), 0);
    } else if (element == CE_TabBarTabShape) {
        if (has(option, State_Selected))
            painter->fillRect(rect.left() + px(6), rect.bottom() - 1, rect.width() - px(12), 2,
                              theme::accent());
    } else if (element == CE_Splitter) {
        painter->fillRect(rect, theme::border());
    } else if (element == CE_ProgressBarGroove) {
        paintRounded(*painter, rect, theme::border(), Qt::transparent, 3);
    } else if (const auto* bar = qstyleoption_cast<const QStyleOptionProgressBar*>(option);
               element == CE_ProgressBarContents && bar != nullptr) {
        const int width = rect.width() * bar->progress / std::max(1, bar->maximum);
        paintRounded(*painter, QRect(rect.topLeft(), QSize(width, rect.height())), theme::accent(),
                     Qt::transparent, 3);
    } else {
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const {
    const auto part = [&](SubControl which) { return subControlRect(control, option, which, widget); };
    if (control == CC_ComboBox) {
        paintField(option, *painter, option->palette.button().color());
        paintIcon(*painter, centred(part(SC_ComboBoxArrow), px(13)), "down", theme::muted());
    } else if (control == CC_SpinBox) {
        paintField(option, *painter, theme::surface());
        paintIcon(*painter, centred(part(SC_SpinBoxUp), px(11)), "up", theme::muted());
        paintIcon(*painter, centred(part(SC_SpinBoxDown), px(11)), "down", theme::muted());
    } else if (control == CC_ScrollBar) {
        paintRounded(*painter, part(SC_ScrollBarSlider).adjusted(2, 2, -2, -2),
                     theme::wash(theme::text(), has(option, State_MouseOver) ? 45 : 25), Qt::transparent, 4);
    } else if (control == CC_Slider) {
        const QRect handle = centred(part(SC_SliderHandle), 14);
        QRect track(option->rect.left() + 2, handle.center().y() - 1, option->rect.width() - 4, 5);
        paintRounded(*painter, track, strongBorder(), Qt::transparent, 2);
        track.setRight(handle.center().x());
        paintRounded(*painter, track, theme::accent(), Qt::transparent, 2);
        paintRounded(*painter, handle, has(option, State_HasFocus) ? theme::accent() : theme::surface(),
                     theme::accent(), 7);
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                  const QWidget* widget) const {
    const QSize usual = QProxyStyle::sizeFromContents(type, option, size, widget);
    switch (type) {
    case CT_PushButton:
        return {size.width() + px(size.width() < px(22) ? 10 : 22), px(29)};
    case CT_HeaderSection:
        return {usual.width() + px(12), std::max(usual.height(), px(29))};
    case CT_ComboBox:
    case CT_SpinBox:
        return {usual.width() + px(12), px(29)};
    case CT_LineEdit:
    case CT_TabBarTab:
        return {usual.width(), px(29)};
    case CT_ItemViewItem:
        return {usual.width(), std::max(usual.height(), px(26))};
    default:
        return usual;
    }
}

QRect FlatStyle::subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const {
    const QRect usual = QProxyStyle::subElementRect(element, option, widget);
    return element == SE_LineEditContents ? usual.adjusted(px(4), 0, -px(2), 0) : usual;
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    switch (metric) {
    case PM_SplitterWidth:
        return 1;
    case PM_ScrollBarExtent:
        return px(12);
    case PM_IndicatorWidth:
    case PM_IndicatorHeight:
    case PM_ExclusiveIndicatorWidth:
    case PM_ExclusiveIndicatorHeight:
    case PM_ButtonIconSize:
    case PM_SmallIconSize:
        return px(16);
    case PM_LayoutHorizontalSpacing:
    case PM_LayoutVerticalSpacing:
        return px(8);
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* data) const {
    if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_ComboBox_Popup ||
        hint == SH_UnderlineShortcut || hint == SH_EtchDisabledText ||
        hint == SH_ItemView_ActivateItemOnSingleClick)
        return 0;
    return QProxyStyle::styleHint(hint, option, widget, data);
}

} // namespace hl::gui
