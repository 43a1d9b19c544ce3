#include "gui/simulator/sequence_diagram.h"

#include "gui/simulator/diagram_painter.h"
#include "gui/widgets/parts.h"

#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

namespace hl::gui {

namespace {

QString describeFork(const sim::Fault& fault, int lane) {
    using enum sim::FaultKind;
    const std::map<sim::FaultKind, QString> words{{LostRequest, Text::tr("Drop this request")},
                                                  {LateRequest, Text::tr("Delay it past the timeout")},
                                                  {Duplicate, Text::tr("Duplicate it")},
                                                  {LostReply, Text::tr("Drop this reply")},
                                                  {LateReply, Text::tr("Delay it past the timeout")},
                                                  {SubscriberDown, Text::tr("Drop this message")},
                                                  {LateMessage, Text::tr("Delay it past the timeout")},
                                                  {DuplicateMessage, Text::tr("Duplicate it")},
                                                  {LostAck, Text::tr("Drop this reply")},
                                                  {LateAck, Text::tr("Delay it past the timeout")},
                                                  {FailedCommit, Text::tr("Make the commit fail")},
                                                  {SlowHandler, Text::tr("Stall here past the timeout")}};
    if (fault.kind != Crash)
        return words.at(fault.kind);
    return fill(fault.stage == sim::Stage::AfterCommit ? Text::tr("Crash %1 just after this")
                                                       : Text::tr("Crash %1 just before this"),
                sim::laneName(lane));
}

} // namespace

SequenceDiagram::SequenceDiagram() {
    identified(this, "diagram", Text::tr("Sequence diagram. Up and down pick a step; Enter offers faults."));
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setMouseTracking(true);
}

void SequenceDiagram::showRun(std::shared_ptr<const sim::Run> run, int beats, int percent) {
    const bool hasMoved = beats != m_beats || run != m_run;
    m_run = std::move(run);
    m_beats = beats;
    m_percent = percent;
    if (hasMoved) {
        m_pointedAt = -1;
        fitScrollBar();
        verticalScrollBar()->setValue(verticalScrollBar()->maximum());
        const sim::Beat* last = beats > 0 ? &m_run->beats[size_t(beats - 1)] : nullptr;
        setAccessibleDescription(last != nullptr ? fill("%1: %2", sim::laneName(last->from), last->text)
                                                 : QString());
    }
    viewport()->update();
}

void SequenceDiagram::fitScrollBar() {
    const int room = viewport()->height() - DiagramPainter::headerHeight();
    verticalScrollBar()->setRange(0,
                                  std::max(0, (m_beats * DiagramPainter::rowHeight()) + theme::px(10) - room));
    verticalScrollBar()->setPageStep(room);
    verticalScrollBar()->setSingleStep(DiagramPainter::rowHeight());
}

QRect SequenceDiagram::rectOf(int beat) const {
    const int height = DiagramPainter::rowHeight();
    return {0, DiagramPainter::headerHeight() + (beat * height) - verticalScrollBar()->value(),
            viewport()->width(), height};
}

void SequenceDiagram::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    if (!m_run)
        return;
    if (m_pointedAt >= 0)
        painter.fillRect(rectOf(m_pointedAt), theme::wash(theme::accent(), 9));
    const DiagramPainter diagram(*m_run, viewport()->width());
    const int first = verticalScrollBar()->value() / DiagramPainter::rowHeight();
    const int end = std::min(m_beats, first + (viewport()->height() / DiagramPainter::rowHeight()) + 2);
    painter.translate(0, rectOf(0).top());
    diagram.paintRows(painter, first, end, end == m_beats ? m_percent : 100);
    painter.resetTransform();
    diagram.paintHeader(painter);
}

void SequenceDiagram::resizeEvent(QResizeEvent* /*event*/) {
    const bool wasAtEnd = verticalScrollBar()->value() == verticalScrollBar()->maximum();
    fitScrollBar();
    if (wasAtEnd)
        verticalScrollBar()->setValue(verticalScrollBar()->maximum());
}

void SequenceDiagram::pointAt(int beat) {
    m_pointedAt = forked && beat >= 0 && beat < m_beats ? beat : -1;
    viewport()->setCursor(m_pointedAt >= 0 && !m_run->beats[size_t(beat)].forks.empty() ? Qt::PointingHandCursor
                                                                                        : Qt::ArrowCursor);
    viewport()->update();
}

void SequenceDiagram::mouseMoveEvent(QMouseEvent* event) {
    const int y = event->pos().y();
    pointAt(y < DiagramPainter::headerHeight() ? -1 : (y - rectOf(0).top()) / DiagramPainter::rowHeight());
}

void SequenceDiagram::mouseReleaseEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
    offerForks();
}

void SequenceDiagram::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return) {
        offerForks();
    } else if ((event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) && m_beats > 0 && forked) {
        pointAt(m_pointedAt < 0
                    ? m_beats - 1
                    : std::clamp(m_pointedAt + (event->key() == Qt::Key_Up ? -1 : 1), 0, m_beats - 1));
        const int top = m_pointedAt * DiagramPainter::rowHeight();
        verticalScrollBar()->setValue(
            std::max(std::min(verticalScrollBar()->value(), top),
                     top + DiagramPainter::rowHeight() - verticalScrollBar()->pageStep()));
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void SequenceDiagram::offerForks() {
    if (m_pointedAt < 0 || m_run->beats[size_t(m_pointedAt)].forks.empty())
        return;
    const sim::Beat& beat = m_run->beats[size_t(m_pointedAt)];
    auto* menu = identified(new QMenu(this), "forks");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const sim::Fault& fault : beat.forks)
        menu->addAction(describeFork(fault, beat.from), this,
                        [this, fault, at = m_pointedAt] { forked(fault, at); });
    menu->popup(viewport()->mapToGlobal(underMouse() ? viewport()->mapFromGlobal(QCursor::pos())
                                                     : rectOf(m_pointedAt).center()));
}

} // namespace hl::gui
