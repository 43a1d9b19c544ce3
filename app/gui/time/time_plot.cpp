#include "gui/time/time_plot.h"

#include "gui/style/icons.h"
#include "gui/style/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace hl::gui {

using namespace std::chrono;
using theme::px;

namespace {

// Round times in the ledger's zone, at least `least` apart, with their labels.
std::vector<std::pair<Instant, QString>> ticksFor(const Zone& zone, Instant from, Instant to, Duration least) {
    std::vector<std::pair<Instant, QString>> ticks;
    for (const Duration step :
         std::initializer_list<Duration>{1s, 5s, 15s, 1min, 5min, 15min, 1h, 3h, 6h, 12h}) {
        if (step < least)
            continue;
        const QString pattern = step < 1min ? "HH:mm:ss" : "HH:mm";
        for (Instant at = from - (zone.timeOfDay(from) % step) + step; at < to; at += step)
            ticks.emplace_back(
                at, zone.format(at, ticks.empty() || zone.timeOfDay(at) == 0s ? "d MMM " + pattern : pattern));
        return ticks;
    }
    const qint64 dayStep = ceil<days>(least).count();
    const int monthStep = dayStep > 14 ? int((dayStep + 27) / 28) : 0;
    const QDate first = zone.date(from);
    QDate day = monthStep > 0 ? QDate(first.year(), first.month(), 1).addMonths(1)
                              : first.addDays(dayStep - (first.toJulianDay() % dayStep));
    for (; zone.startOf(day) < to; day = monthStep > 0 ? day.addMonths(monthStep) : day.addDays(dayStep))
        ticks.emplace_back(zone.startOf(day),
                           zone.format(zone.startOf(day), monthStep > 0 ? "MMM yyyy" : "d MMM"));
    return ticks;
}

} // namespace

TimePlot::TimePlot(Session& session) : m_session(&session) {
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::SplitHCursor);
    setContextMenuPolicy(Qt::PreventContextMenu);
    connect(&session, &Session::spanChanged, this, [this] {
        if (isVisible())
            reload();
        update();
    });
    connect(&session, &Session::viewChanged, this, [this] {
        const View& view = m_session->view();
        const std::pair now(view.latest.position + view.latest.tally.requests, view.effectiveThrough);
        if (std::exchange(m_loadedFor, now) != now && isVisible())
            reload();
        // The picture follows a cursor that was typed or stepped out of sight.
        const auto [from, to] = m_session->span();
        const Instant at = view.moment.knownAt;
        if (std::exchange(m_followed, at) != at && !view.isLive && (at < from - 1s || at > to) &&
            m_session->isZoomed())
            m_session->zoomTo(std::pair(at - ((to - from) / 2), at + ((to - from) / 2)));
        update();
    });
}

QRect TimePlot::plotArea() const {
    return rect().adjusted(16 + leftMargin(), px(4), -16, -px(19));
}

Timeline TimePlot::timeline(int sliceWidth) const {
    return {m_session->span().first, m_session->span().second, std::max(1, plotArea().width() / sliceWidth)};
}

int TimePlot::xOf(Instant at) const {
    const auto [from, to] = m_session->span();
    const double share = double((at - from).count()) / double((to - from).count());
    return plotArea().left() + qRound(std::clamp(share, -10.0, 10.0) * plotArea().width());
}

Instant TimePlot::timeAt(int x) const {
    const auto [from, to] = m_session->span();
    return from + ((to - from) / std::max(1, plotArea().width()) * (x - plotArea().left()));
}

void TimePlot::paintVoidMark(QPainter& painter, QPoint at) {
    const int reach = px(5);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme::surface());
    painter.setBrush(theme::colorOf(Tone::Undone));
    painter.drawPolygon(
        QPolygon({at - QPoint(reach, 0), at - QPoint(0, reach), at + QPoint(reach, 0), at + QPoint(0, reach)}));
    painter.restore();
}

void TimePlot::paintAxis(QPainter& painter) const {
    const QRect area = plotArea();
    const auto [from, to] = m_session->span();
    painter.fillRect(area.left(), area.bottom() + 1, area.width(), 1,
                     theme::mix(theme::border(), theme::text(), 12));
    painter.setFont(theme::font(85));
    painter.setPen(theme::muted());
    for (const auto& [at, label] :
         ticksFor(m_session->zone(), from, to, (to - from) / std::max(1, area.width() / px(90)))) {
        painter.fillRect(xOf(at), area.bottom() + 1, 1, px(4), theme::muted());
        if (const int half = painter.fontMetrics().horizontalAdvance(label) / 2;
            xOf(at) > half && xOf(at) + half < width())
            painter.drawText(xOf(at) - half, height() - px(3), label);
    }
}

void TimePlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QRect area = plotArea();
    paintAxis(painter);
    const View& view = m_session->view();
    if (const int x = xOf(view.moment.knownAt); x >= area.left() && x <= area.right()) {
        const QColor color = view.isLive ? theme::colorOf(Tone::Good) : theme::past();
        painter.fillRect(x - 1, area.top(), 2, area.height() + 1, color);
        paintRounded(painter, QRect(x - px(5), area.top() - px(4), px(10), px(10)), color, color, px(5));
    }
    paintPlot(painter, area);
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange))
        paintRounded(painter, rect().adjusted(8, 0, -8, 0), Qt::transparent, theme::accent());
}

void TimePlot::mousePressEvent(QMouseEvent* event) {
    m_lastX = event->pos().x();
    mouseMoveEvent(event);
}

void TimePlot::mouseMoveEvent(QMouseEvent* event) {
    const int x = event->pos().x();
    const auto [from, to] = m_session->span();
    if (event->buttons() == Qt::LeftButton) {
        // Whole seconds, so that the time shown is exactly the time used.
        const Instant at = timeAt(std::clamp(x, plotArea().left(), plotArea().right()));
        m_session->setKnownAt(to - from > 1min ? Instant(floor<seconds>(at)) : at);
    } else if (event->buttons() != Qt::NoButton) {
        const Duration shift = timeAt(m_lastX) - timeAt(x);
        m_session->zoomTo(std::pair(from + shift, to + shift));
    }
    m_lastX = x;
}

void TimePlot::zoom(Instant around, int percent) {
    const auto [from, to] = m_session->span();
    m_session->zoomTo(
        std::pair(around - ((around - from) / 100 * percent), around + ((to - around) / 100 * percent)));
}

void TimePlot::wheelEvent(QWheelEvent* event) {
    zoom(timeAt(event->position().toPoint().x()), std::clamp(100 - (event->angleDelta().y() / 4), 40, 200));
}

void TimePlot::keyPressEvent(QKeyEvent* event) {
    const View& view = m_session->view();
    const std::map<int, std::function<void()>> keys{
        {Qt::Key_Left, [&] { m_session->stepEntries(-1); }},
        {Qt::Key_Right, [&] { m_session->stepEntries(1); }},
        {Qt::Key_PageUp, [&] { m_session->stepEntries(-25); }},
        {Qt::Key_PageDown, [&] { m_session->stepEntries(25); }},
        {Qt::Key_Home, [&] { m_session->setKnownAt(AfterEntry{0}); }},
        {Qt::Key_End, [&] { m_session->setKnownAt(Latest{}); }},
        {Qt::Key_Plus, [&] { zoom(view.moment.knownAt, 50); }},
        {Qt::Key_Equal, [&] { zoom(view.moment.knownAt, 50); }},
        {Qt::Key_Minus, [&] { zoom(view.moment.knownAt, 200); }},
        {Qt::Key_0, [&] { m_session->zoomTo({}); }}};
    if (const auto found = keys.find(event->key()); found != keys.end())
        found->second();
    else
        QWidget::keyPressEvent(event);
}

void TimePlot::resizeEvent(QResizeEvent* /*event*/) {
    if (isVisible())
        reload();
}

void TimePlot::showEvent(QShowEvent* /*event*/) {
    reload();
}

} // namespace hl::gui
