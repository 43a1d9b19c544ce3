#include "gui/balances/balance_chart.h"

#include "gui/style/icons.h"
#include "gui/widgets/parts.h"

#include <QPainter>

namespace hl::gui {

using theme::px;

namespace {

// Round amounts from at or below the lowest balance to at or above the highest.
std::vector<Money> levelsFor(const std::vector<BalancePoint>& points, Currency currency) {
    constexpr qint64 farthest = 4'000'000'000'000'000'000;
    std::vector<qint64> figures;
    for (const BalancePoint& point : points)
        figures.insert(figures.end(), {point.balance, point.beforeVoid.value_or(point.balance)});
    const qint64 low = std::clamp(std::ranges::min(figures), -farthest, farthest);
    const qint64 high = std::clamp(std::ranges::max(figures), -farthest, farthest);
    qint64 step = 1;
    for (int round = 0; (high - low) / step > 2; ++round)
        step = round % 3 == 1 ? step / 2 * 5 : step * 2;
    std::vector<Money> levels{{low - (((low % step) + step) % step), currency}};
    while (levels.back().minor < high || levels.size() < 2)
        levels.push_back({levels.back().minor + step, currency});
    return levels;
}

} // namespace

BalanceChart::BalanceChart(Session& session) : TimePlot(session), m_query(session.readers()) {
    identified(this, "chart", Text::tr("Balance over time. The account's statement lists the same figures."));
    setMinimumHeight(80);
}

void BalanceChart::setAccount(const Account& account) {
    m_account = account;
    m_query.cancel();
    reload();
}

void BalanceChart::reload() {
    if (m_account.name.isEmpty())
        return;
    const Timeline wanted = timeline(px(3));
    m_query.run(
        [wanted, account = m_account, through = session().view().effectiveThrough](Store& store,
                                                                                   const Progress& progress) {
            return balanceAlong(store, wanted, account, through, progress);
        },
        [this, wanted](const std::vector<BalancePoint>& points) {
            m_timeline = wanted;
            m_points = points;
            m_levels = levelsFor(points, m_account.currency);
            const QFontMetrics small(theme::font(85));
            m_labelWidth = px(8) + std::max(small.horizontalAdvance(m_levels.front().display()),
                                            small.horizontalAdvance(m_levels.back().display()));
            update();
        });
}

void BalanceChart::paintPlot(QPainter& painter, const QRect& area) {
    if (m_points.empty())
        return;
    const auto yOf = [&](qint64 minor) {
        const double share = (double(minor) - double(m_levels.front().minor)) /
                             (double(m_levels.back().minor) - double(m_levels.front().minor));
        return area.bottom() + 1 - qRound(share * (area.height() - px(6)));
    };
    for (const Money& level : m_levels) {
        painter.fillRect(area.left(), yOf(level.minor), area.width(), 1, theme::border());
        paintLine(painter, {0, yOf(level.minor) - px(10), area.left() - px(6), px(20)}, level.display(),
                  theme::muted(), Qt::AlignRight);
    }
    QPolygon line;
    for (int edge = 0; const BalancePoint& point : m_points) {
        const int x = xOf(m_timeline.edge(edge++));
        if (!line.isEmpty())
            line << QPoint(x, line.back().y());
        line << QPoint(x, yOf(point.beforeVoid.value_or(point.balance))) << QPoint(x, yOf(point.balance));
    }
    painter.save();
    painter.setClipRect(area.adjusted(0, -px(4), 0, px(4)));
    QColor shade = theme::accent();
    shade.setAlpha(28);
    painter.setPen(Qt::NoPen);
    painter.setBrush(shade);
    const int base = yOf(std::clamp<qint64>(0, m_levels.front().minor, m_levels.back().minor));
    painter.drawPolygon(QPolygon(line) << QPoint(line.back().x(), base) << QPoint(line.front().x(), base));
    painter.setPen(QPen(theme::accent(), 2));
    painter.drawPolyline(line);
    for (int edge = 0; edge < std::ssize(m_points); ++edge)
        if (const auto voided = m_points[size_t(edge)].beforeVoid)
            paintVoidMark(painter, {xOf(m_timeline.edge(edge)), yOf(*voided)});
    painter.restore();
}

} // namespace hl::gui
