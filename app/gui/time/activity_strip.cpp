#include "gui/time/activity_strip.h"

#include "gui/style/icons.h"
#include "gui/widgets/parts.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace hl::gui {

using theme::px;

ActivityStrip::ActivityStrip(Session& session) : TimePlot(session), m_query(session.readers()) {
    identified(this, "strip", Text::tr("Activity over time"));
    setAccessibleDescription(Text::tr("Left and right step by entry, End returns to live, plus and minus zoom. "
                                      "The Journal lists the same entries."));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

QSize ActivityStrip::sizeHint() const {
    return {px(400), theme::isPresenting() ? px(46) : px(56)};
}

void ActivityStrip::reload() {
    const Timeline wanted = timeline(px(6));
    m_query.run([wanted](Store& store, const Progress&) { return talliesAlong(store, wanted); },
                [this, wanted](const std::vector<Tally>& tallies) {
                    m_timeline = wanted;
                    m_tallies = tallies;
                    update();
                });
}

void ActivityStrip::paintPlot(QPainter& painter, const QRect& area) {
    painter.save();
    painter.setClipRect(area);
    const auto amount = [&](size_t edge) {
        return std::max(m_tallies[edge].requests - m_tallies[edge - 1].requests,
                        m_tallies[edge].entries - m_tallies[edge - 1].entries);
    };
    std::vector<qint64> busy{1};
    for (size_t edge = 1; edge < m_tallies.size(); ++edge)
        if (amount(edge) > 0)
            busy.push_back(amount(edge));
    std::ranges::sort(busy);
    // A ceiling and a square root, so that one busy minute does not flatten the rest.
    const qint64 most = std::min(busy.back(), 4 * busy[busy.size() * 9 / 10]);
    const View& view = session().view();
    for (size_t edge = 1; edge < m_tallies.size(); ++edge) {
        const int left = xOf(m_timeline.edge(int(edge) - 1));
        const int width = std::max(1, xOf(m_timeline.edge(int(edge))) - left - 1);
        const int height = int(std::ceil(std::sqrt(double(std::min(amount(edge), most)) / double(most)) *
                                         (area.height() - px(7))));
        const bool isKnown = view.isLive || m_timeline.edge(int(edge) - 1) < view.moment.knownAt;
        QColor color = isKnown ? theme::accent() : theme::muted();
        color.setAlpha(isKnown ? 150 : 75);
        painter.fillRect(left, area.bottom() + 1 - height, width, height, color);
        if (m_tallies[edge].voids > m_tallies[edge - 1].voids)
            paintVoidMark(painter, {left + (width / 2), area.top() + px(13)});
    }
    painter.restore();
}

bool ActivityStrip::event(QEvent* event) {
    if (const auto* help = dynamic_cast<QHelpEvent*>(event); help != nullptr && m_tallies.size() > 1) {
        const Instant at = timeAt(help->pos().x());
        const auto slice = size_t(std::clamp<qint64>(
            (at - m_timeline.from) / (m_timeline.edge(1) - m_timeline.from), 0, m_timeline.slices - 1));
        const Tally& before = m_tallies[slice];
        const Tally& after = m_tallies[slice + 1];
        QToolTip::showText(
            help->globalPos(),
            plainTip(fill(Text::tr("%1\nRequests: %2. Entries: %3. Voids: %4.\n"
                                   "Drag to look back. Wheel to zoom, right-drag to pan."),
                          session().zone().formatWithZone(at), grouped(after.requests - before.requests),
                          grouped(after.entries - before.entries), grouped(after.voids - before.voids))),
            this);
        return true;
    }
    return TimePlot::event(event);
}

} // namespace hl::gui
