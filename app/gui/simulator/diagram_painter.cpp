#include "gui/simulator/diagram_painter.h"

#include "gui/style/icons.h"
#include "gui/style/theme.h"
#include "store/saving.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>

namespace hl::gui {

using namespace std::chrono_literals;
using Kind = sim::Beat::Kind;
using theme::px;

DiagramPainter::DiagramPainter(const sim::Run& run, int width)
    : m_run(&run), m_width(width), m_gutter(width > px(560) ? px(84) : px(4)), m_lanes{sim::SenderLane} {
    for (int worker = 1; worker <= run.scenario.workers; ++worker)
        m_lanes.push_back(worker);
    m_lanes.insert(m_lanes.end(), {sim::DatabaseLane, sim::RelayLane, sim::SubscriberLane});
    if (!run.realLanes.empty())
        m_lanes.clear();
    for (const auto& [lane, name] : run.realLanes)
        m_lanes.push_back(lane);
}

int DiagramPainter::rowHeight() {
    return px(28);
}

int DiagramPainter::headerHeight() {
    return px(32);
}

int DiagramPainter::xOf(int lane) const {
    const int margin = px(m_run->realLanes.empty() ? 38 : 70);
    return m_gutter + margin +
           (int(std::ranges::find(m_lanes, lane) - m_lanes.begin()) *
            (m_width - m_gutter - (2 * margin) - px(4)) / int(m_lanes.size() - 1));
}

void DiagramPainter::paintHeader(QPainter& painter) const {
    painter.fillRect(0, 0, m_width, headerHeight(), theme::surface());
    painter.setFont(theme::font(92, true));
    const int width = std::min(px(78), xOf(1) - xOf(sim::SenderLane) - 4);
    for (const int lane : m_lanes) {
        const QRect box(xOf(lane) - (width / 2), px(5), width, headerHeight() - px(8));
        paintRounded(painter, box, theme::chrome(), theme::border());
        paintLine(painter, box, m_run->realLanes.empty() ? sim::laneName(lane) : m_run->realLanes.at(lane),
                  theme::text(), Qt::AlignHCenter);
    }
    painter.setFont(theme::font(85));
    if (m_gutter > px(20))
        paintLine(painter, {px(8), px(5), m_gutter, headerHeight() - px(8)},
                  m_run->realLanes.empty() ? Text::tr("Simulated") : Text::tr("Real time"), theme::muted());
}

// Lifelines, with a blue bar for an open transaction, a striped one for a wait, and a red one while a process
// is down.
void DiagramPainter::paintLanes(QPainter& painter, int first, int end) const {
    for (const int lane : m_lanes)
        painter.fillRect(xOf(lane), first * rowHeight(), 1, ((end - first) * rowHeight()) + px(8),
                         theme::mix(theme::border(), theme::text(), 10));
    std::map<int, Kind> states;
    int lockHolder = -1;
    for (int row = 0; row < end; ++row) {
        const sim::Beat& beat = m_run->beats[size_t(row)];
        const auto bar = [&](int lane, const QBrush& brush) {
            painter.fillRect(xOf(lane) - px(3), (row * rowHeight()) - px(6), px(7), rowHeight(), brush);
        };
        if (row >= first && lockHolder >= 0)
            for (const int lane : {lockHolder, int(sim::DatabaseLane)})
                bar(lane, theme::wash(theme::accent(), 55));
        for (const auto& [lane, state] : states)
            if (row >= first)
                bar(lane, state == Kind::Wait ? QBrush(theme::colorOf(Tone::Caution), Qt::BDiagPattern)
                                              : QBrush(theme::wash(theme::colorOf(Tone::Bad), 45)));
        states.erase(beat.from);
        if (beat.kind == Kind::Wait || beat.kind == Kind::Crash)
            states[beat.from] = beat.kind;
        if (beat.kind == Kind::Begin)
            lockHolder = beat.from;
        else if (beat.kind == Kind::Commit || beat.kind == Kind::Rollback ||
                 (beat.kind == Kind::Crash && beat.from == lockHolder))
            lockHolder = -1;
    }
}

void DiagramPainter::paintWords(QPainter& painter, QPoint centre, const sim::Beat& beat, bool isBoxed) const {
    const QColor color = beat.tone == Tone::Quiet ? theme::text() : theme::colorOf(beat.tone);
    painter.setFont(theme::font(92, beat.tone == Tone::Bad));
    const int shape = isBoxed ? px(19) : 0;
    QRect box(0, 0, painter.fontMetrics().horizontalAdvance(beat.text) + shape + px(isBoxed ? 12 : 6),
              px(isBoxed ? 22 : 16));
    box.moveCenter(centre);
    box.moveLeft(std::max(m_gutter, std::min(box.left(), m_width - box.width() - 2)));
    QColor veil = theme::surface();
    veil.setAlpha(160); // A bar that runs under the words stays in sight.
    paintRounded(painter, box, isBoxed ? theme::wash(color) : veil,
                 isBoxed ? theme::wash(color, 50) : Qt::transparent, px(5));
    if (isBoxed)
        paintIcon(painter, {box.left() + px(5), box.top() + px(4), px(14), px(14)},
                  beat.kind == Kind::Wait ? "waiting" : shapeOf(beat.tone), color);
    paintLine(painter, box.adjusted(shape, 0, 0, 0), beat.text, color, Qt::AlignHCenter);
}

void DiagramPainter::paintBeat(QPainter& painter, int row, int percent) const {
    const sim::Beat& beat = m_run->beats[size_t(row)];
    const int top = row * rowHeight();
    const Duration pause = beat.at - (row == 0 ? beat.at : m_run->beats[size_t(row - 1)].at);
    if (pause >= 1s) {
        painter.setPen(QPen(theme::mix(theme::border(), theme::text(), 15), 1, Qt::DotLine));
        painter.drawLine(0, top, m_width, top);
    }
    painter.setFont(theme::font(85, pause >= 1s));
    if (m_gutter > px(20))
        paintLine(painter, {px(8), top, m_gutter, rowHeight()},
                  m_run->realLanes.empty() ? sim::clockText(beat.at)
                                           : fill(Text::tr("%1 ms"), grouped(beat.at / 1ms)),
                  theme::muted());
    const int from = xOf(beat.from);
    if (beat.from == beat.to) {
        paintWords(painter, {from, top + (rowHeight() / 2) + 1}, beat, true);
        return;
    }
    const int to = xOf(beat.to);
    const int direction = to > from ? 1 : -1;
    const bool arrives = beat.kind != Kind::Lost && beat.kind != Kind::Late;
    const QPoint tip(from + ((to - from) * (arrives ? percent : percent * 6 / 10) / 100) - (direction * px(4)),
                     top + px(22));
    const QColor color = theme::colorOf(beat.tone);
    painter.setPen(QPen(color, px(3) / 2.0, arrives ? Qt::SolidLine : Qt::DashLine));
    painter.drawLine(QPoint(from, tip.y()), tip);
    painter.setPen(QPen(color, px(2), Qt::SolidLine, Qt::RoundCap));
    const int reach = px(4);
    if (beat.kind == Kind::Lost && percent == 100) {
        painter.drawLine(tip - QPoint(reach, reach), tip + QPoint(reach, reach));
        painter.drawLine(tip - QPoint(reach, -reach), tip + QPoint(reach, -reach));
    } else if (beat.kind == Kind::Late && percent == 100) {
        for (const int step : {1, 2})
            painter.drawLine(tip + QPoint(direction * reach * step, -reach),
                             tip + QPoint(direction * reach * step, reach));
    } else {
        painter.setBrush(color);
        painter.drawPolygon(
            QPolygon({tip, tip - QPoint(direction * px(6), px(3)), tip - QPoint(direction * px(6), -px(3))}));
    }
    paintWords(painter, {(from + to) / 2, top + px(10)}, beat, false);
}

void DiagramPainter::paintRows(QPainter& painter, int first, int end, int percent) const {
    painter.save();
    paintLanes(painter, first, end);
    painter.setRenderHint(QPainter::Antialiasing);
    for (int row = first; row < end; ++row)
        paintBeat(painter, row, row + 1 == end ? percent : 100);
    painter.restore();
}

void DiagramPainter::exportRun(const sim::Run& run, const QString& path) {
    constexpr int tallestImage = 16'000;
    const int rows = int(run.beats.size());
    const int captionHeight = px(22) * int(2 + std::max<size_t>(1, run.violations.size()));
    const QSize size(px(760 + (100 * run.scenario.workers)),
                     captionHeight + headerHeight() + (rows * rowHeight()) + px(16));
    const auto paint = [&](QPaintDevice* device) {
        QPainter painter(device);
        painter.fillRect(QRect({}, size), theme::surface());
        painter.setFont(theme::font());
        painter.setPen(theme::text());
        painter.drawText(QRect(px(8), px(8), size.width() - px(16), captionHeight), Qt::TextWordWrap,
                         fill(Text::tr("Handler %1, seed %2. %3\n%4"), nameOf(run.handler), run.scenario.seed,
                              run.scenario.description, run.verdict()));
        const DiagramPainter diagram(run, size.width());
        painter.translate(0, captionHeight);
        diagram.paintHeader(painter);
        painter.translate(0, headerHeight());
        diagram.paintRows(painter, 0, rows);
    };
    QBuffer bytes;
    if (path.endsWith(".svg", Qt::CaseInsensitive)) {
        QSvgGenerator svg;
        svg.setOutputDevice(&bytes);
        svg.setResolution(QImage(1, 1, QImage::Format_RGB32).logicalDpiY());
        svg.setViewBox(QRect({}, size));
        paint(&svg);
    } else {
        if (size.height() > tallestImage)
            throw Refusal(Text::tr("This run is too long for one picture. Export it as SVG."));
        QImage image(size * 2, QImage::Format_RGB32);
        image.setDevicePixelRatio(2);
        paint(&image);
        image.save(&bytes, "PNG");
    }
    saveFile(path, bytes.data());
}

} // namespace hl::gui
