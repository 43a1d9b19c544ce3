#include "gui/widgets/count_tiles.h"

#include "gui/style/icons.h"
#include "gui/widgets/parts.h"

#include <QPainter>
#include <QStyleOptionButton>

namespace hl::gui {

using theme::px;

namespace {

// Its text is the count.
class Tile : public QPushButton {
public:
    Tile(Badge badge, bool isSum) : m_badge(std::move(badge)), m_isSum(isSum) {
        setCheckable(true);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setObjectName("tile " + m_badge.word);
        setAccessibleDescription(m_badge.word);
    }
    [[nodiscard]] QSize sizeHint() const override { return {px(100), px(46)}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        QStyleOptionButton option;
        initStyleOption(&option);
        style()->drawPrimitive(QStyle::PE_PanelButtonCommand, &option, &painter, this);
        const QRect top(px(9), px(4), width() - px(12), px(19));
        painter.setFont(theme::font(92));
        if (m_isSum)
            paintLine(painter, top, m_badge.word, theme::muted());
        else
            paintBadge(painter, top, m_badge);
        painter.setFont(theme::font(108, true));
        paintLine(painter, top.translated(0, px(19)), text(), text() == "0" ? theme::muted() : theme::text());
    }

private:
    Badge m_badge;
    bool m_isSum;
};

} // namespace

CountTiles::CountTiles(const QString& allTitle, const std::vector<Badge>& badges,
                       std::function<void()> changed) {
    QBoxLayout* tiles = row({}, 0, 6);
    setLayout(tiles);
    for (size_t i = 0; i <= badges.size(); ++i) {
        auto* tile = new Tile(i == 0 ? Badge{allTitle} : badges[i - 1], i == 0);
        m_group.addButton(tile, int(i));
        // Each gets room for its word and its icon, or for a long count.
        tiles->addWidget(tile, std::max(14, int(tile->accessibleDescription().size()) + 6));
    }
    chooseAll();
    connect(&m_group, &QButtonGroup::idToggled, this, [changed = std::move(changed)](int /*id*/, bool isOn) {
        if (isOn)
            changed();
    });
}

void CountTiles::setCounts(const std::vector<qint64>& counts) {
    m_group.button(0)->setText(grouped(std::reduce(counts.begin(), counts.end())));
    for (int id = 0; const qint64 count : counts)
        m_group.button(++id)->setText(grouped(count));
}

std::optional<int> CountTiles::chosen() const {
    return m_group.checkedId() > 0 ? std::optional(m_group.checkedId() - 1) : std::nullopt;
}

void CountTiles::chooseAll() {
    m_group.button(0)->setChecked(true);
}

} // namespace hl::gui
