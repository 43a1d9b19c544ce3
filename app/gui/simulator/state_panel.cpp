#include "gui/simulator/state_panel.h"

#include "gui/style/icons.h"
#include "gui/widgets/parts.h"
#include "sim/pseudo_code.h"

#include <QPainter>

#include <set>

namespace hl::gui {

using theme::px;

namespace {
int lineHeight() {
    return px(18);
}
} // namespace

StatePanel::StatePanel() {
    identified(this, "state", Text::tr("The handler's code and tables"));
}

void StatePanel::showRun(std::shared_ptr<const sim::Run> run, int beats) {
    if (run == m_run && beats == m_beats)
        return;
    m_run = std::move(run);
    m_beats = beats;
    QStringList words;
    for (const auto& [title, rows] : sections()) {
        words << title;
        for (const auto& [text, tone] : rows)
            words << text;
    }
    setAccessibleDescription(words.join(u'\n'));
    update();
}

std::vector<StatePanel::Section> StatePanel::sections() const {
    std::vector<Section> all{{Text::tr("Keys"), {}},
                             {Text::tr("Entries"), {}},
                             {Text::tr("Outbox"), {}},
                             {Text::tr("Subscriber acted on"), {}}};
    if (m_beats == 0)
        return all;
    const sim::Beat& beat = m_run->beats[size_t(m_beats - 1)];
    for (const QString& key : beat.books->keys)
        all[0].rows.emplace_back(key, std::nullopt);
    for (std::set<int> booked; const auto& [event, cents] : beat.books->bookings)
        all[1].rows.emplace_back(fill("evt_%1  %2", event, sim::dollars(cents).display()),
                                 booked.insert(event).second ? std::nullopt : std::optional(Tone::Bad));
    for (const auto& [mail, state] : beat.books->messages)
        if (!state.isEmpty())
            all[2].rows.emplace_back(fill("%1  %2", mail.id.left(8), state),
                                     state == "sent" ? std::nullopt : std::optional(Tone::Waiting));
    for (const sim::Mail& effect : std::span(m_run->evidence.effects).first(beat.effects))
        all[3].rows.emplace_back(fill("%1  %2", effect.id.left(8), sim::dollars(effect.cents).display()),
                                 std::nullopt);
    return all;
}

int StatePanel::paintCode(QPainter& painter, const QRect& area) const {
    std::optional<sim::Stage> current = m_beats > 0 ? m_run->beats[size_t(m_beats - 1)].stage : std::nullopt;
    if (current >= sim::Stage::Lease)
        current = sim::Stage::Publish;
    QRect line(area.topLeft(), QSize(area.width(), lineHeight()));
    painter.setFont(theme::monospace());
    for (const sim::CodeLine& code : sim::pseudoCode(m_run->handler)) {
        if (code.stage == current)
            paintRounded(painter, line, theme::mix(theme::chrome(), theme::accent(), 22), theme::accent(), 3);
        if (code.isMistake)
            paintIcon(painter, {line.left() + px(2), line.top() + px(2), px(13), px(13)}, "caution",
                      theme::colorOf(Tone::Bad));
        paintLine(painter, line.adjusted(px(18), 0, 0, 0), code.text,
                  code.isMistake ? theme::colorOf(Tone::Bad) : theme::text());
        line.translate(0, lineHeight());
    }
    return line.top();
}

// Two by two. A table that is too long shows its newest rows.
void StatePanel::paintTables(QPainter& painter, const QRect& area) const {
    const QSize cell(area.width() / 2, area.height() / 2);
    const auto room = size_t(std::max(1, (cell.height() / lineHeight()) - 1));
    for (int place = 0; const auto& [title, rows] : sections()) {
        QRect line(area.left() + (place % 2 * cell.width()), area.top() + (place / 2 * cell.height()),
                   cell.width() - px(4), lineHeight());
        ++place;
        painter.setFont(theme::font(88, true));
        paintLine(painter, line, fill("%1 (%2)", title, rows.size()), theme::muted());
        painter.setFont(theme::font(92));
        for (const auto& [text, tone] : std::span(rows).last(std::min(room, rows.size()))) {
            line.translate(0, lineHeight());
            paintLine(painter, line, text, tone ? theme::colorOf(*tone) : theme::text());
        }
    }
}

void StatePanel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::chrome());
    if (!m_run)
        return;
    QRect area = rect().adjusted(10, 8, -8, -4);
    if (width() < height() * 2) {
        area.setTop(paintCode(painter, area) + px(14));
        paintTables(painter, area.adjusted(px(4), 0, 0, 0));
    } else if (width() > px(520)) {
        paintCode(painter, area.adjusted(0, 0, -area.width() * 53 / 100, 0));
        paintTables(painter, area.adjusted(area.width() / 2, 0, 0, 0));
    } else {
        paintCode(painter, area);
    }
}

} // namespace hl::gui
