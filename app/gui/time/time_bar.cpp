#include "gui/time/time_bar.h"

#include "gui/time/activity_strip.h"
#include "reports/balances.h"

namespace hl::gui {

namespace {
QLabel* captionFor(QWidget* field, const QString& text, const QString& meaning) {
    Label* label = strong(text);
    label->setBuddy(field);
    label->setToolTip(plainTip(meaning));
    return label;
}
} // namespace

TimeBar::TimeBar(Session& session)
    : Panel([&session] {
          return session.view().isLive
                     ? theme::chrome()
                     : theme::mix(theme::chrome(), QColor(0xffb020), theme::isDark() ? 17 : 24);
      }),
      m_session(&session), m_knownAt(new TimeField("knownAt", Text::tr("Known at"),
                                                   Text::tr("Now, or type 14:02"), session.zone(), true)),
      m_effective(new TimeField("effectiveThrough", Text::tr("Effective through"), Text::tr("Any date"),
                                session.zone())),
      m_live(primary(button("live", Text::tr("Return to live"), [&session] { session.setKnownAt(Latest{}); }))),
      m_unzoom(
          iconButton("unzoom", Text::tr("Zoom out (0 on the strip)"), [&session] { session.zoomTo({}); })) {
    QBoxLayout* controls = row(
        {captionFor(
             m_knownAt, Text::tr("Known at"),
             Text::tr("Show the books as they stood at this time: only what had been recorded by then.")),
         m_knownAt,
         iconButton("previous", Text::tr("One entry back (Alt+Left)"), [&session] { session.stepEntries(-1); }),
         iconButton("next", Text::tr("One entry on (Alt+Right)"), [&session] { session.stepEntries(1); }),
         m_live, m_unzoom, stretch(),
         captionFor(
             m_effective, Text::tr("Effective through"),
             Text::tr("Count only what had happened in the world by this date, whenever it was recorded.")),
         m_effective},
        0, 6);
    setLayout(column({padded(column({controls, row({m_state, {m_caption, 1}}, 0, 4)}, 0, 4), 16, 10, 0),
                      new ActivityStrip(session)},
                     0, 2));
    for (TimeField* each : {m_knownAt, m_effective})
        connect(each, &TimeField::refused, this,
                [this](const QString& message) { emit m_session->notice(Tone::Caution, message); });
    connect(m_knownAt, &TimeField::picked, this, [this](const KnownAt& value) {
        emit m_session->notice(Tone::Quiet, {});
        if (const auto* at = std::get_if<Instant>(&value);
            at != nullptr && *at > std::max(systemNow(), m_session->view().latest.recordedAt)) {
            emit m_session->notice(Tone::Caution,
                                   fill(Text::tr("%1 has not come yet, so this is the live ledger."),
                                        m_session->zone().formatWithZone(*at)));
            m_knownAt->showTime({});
        }
        m_session->setKnownAt(value);
    });
    connect(m_effective, &TimeField::picked, this,
            [this] { m_session->setEffectiveThrough(m_effective->time().value_or(endOfTime)); });
    connect(&session, &Session::viewChanged, this, &TimeBar::showView);
    connect(&session, &Session::spanChanged, this, [this] { m_unzoom->setVisible(m_session->isZoomed()); });
    m_unzoom->hide();
    m_knownAt->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    controls->insertSpacing(controls->indexOf(m_unzoom) + 1, 12);
    showView();
}

void TimeBar::focusKnownAt() {
    m_knownAt->setFocus();
    m_knownAt->selectAll();
}

void TimeBar::showView() {
    const View& view = m_session->view();
    const Zone& zone = m_session->zone();
    const EntryId known = view.moment.tally.entries;
    m_knownAt->showTime(view.isLive ? std::nullopt : std::optional(view.moment.knownAt));
    m_effective->showTime(view.effectiveThrough == endOfTime ? std::nullopt
                                                             : std::optional(view.effectiveThrough));
    m_live->setVisible(!view.isLive);
    m_state->setBadge(view.isLive ? Badge{Text::tr("Live"), Tone::Good}
                                  : Badge{Text::tr("Looking at the past"), Tone::Caution});

    QStringList parts{fill(Text::tr("Times are in %1"), zone.name())};
    if (view.moment.isBeforeBeginning)
        parts << Text::tr("nothing was known yet");
    else if (view.isLive)
        parts << fill(Text::tr("entries: %1"), grouped(known));
    else
        parts << fill(Text::tr("entries known then: %1"), grouped(known))
              << fill(Text::tr("recorded since: %1"), grouped(view.latest.tally.entries - known));
    if (!view.isLive && view.moment.isProvisional)
        parts << Text::tr("provisional until something later is recorded");
    if (view.effectiveThrough != endOfTime)
        parts << fill(Text::tr("leaving out what happened after %1"), zone.format(view.effectiveThrough));
    if (view.moment.reconstructed)
        parts.insert(1, fill(Text::tr("reconstructed from a log, %1 to %2"),
                             zone.format(view.moment.reconstructed->first, "d MMM HH:mm"),
                             zone.format(view.moment.reconstructed->second, "d MMM HH:mm")));
    m_caption->setText("· " + parts.join(" · "));
    m_caption->setToolTip(plainTip(parts.join(u'\n')));
    update();
}

} // namespace hl::gui
