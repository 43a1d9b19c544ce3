#include "gui/session/session.h"

#include "store/closes.h"
#include "store/settings.h"

#include <QFileInfo>

namespace hl::gui {

using namespace std::chrono_literals;

namespace {

constexpr int readerThreads = 4;

Setup readSetup(Store& store) {
    return {settingsRevision(store),
            localName(store),
            store.zone(),
            ledgerBeginning(store),
            readSources(store),
            readSetting(store, setting::purpose),
            parseRfc3339(readSetting(store, setting::bookmark)),
            !readSetting(store, setting::mailbox).isEmpty(),
            !readSetting(store, setting::paused).isEmpty()};
}

bool holdsSameFacts(const Moment& a, const Moment& b) {
    return a.position == b.position && a.tally == b.tally;
}

} // namespace

Session::Session(const QString& path, bool isReadOnly)
    : m_path(QFileInfo(path).absoluteFilePath()), m_isReadOnly(isReadOnly || !isWritableLedger(path)),
      m_engine(m_path, m_isReadOnly),
      m_readers(m_path, m_isReadOnly ? Access::ReadOnly : Access::Read, readerThreads) {
    connect(&m_query, &Query::failed, this, [this](const QString& message) {
        if (m_setup.revision < 0) {
            emit failedToOpen(message);
            return;
        }
        m_knownAt = m_view.isLive ? KnownAt() : m_view.moment.knownAt;
        emit notice(Tone::Bad, message);
    });
    connect(&m_engine, &Engine::notice, this, &Session::notice);
    connect(&m_engine, &Engine::wrote, this, &Session::refresh);
    // Polling also follows what other processes write.
    connect(&m_poll, &QTimer::timeout, this, &Session::refresh);
    refresh();
}

void Session::refresh() {
    m_query.run(
        [knownAt = m_knownAt, through = m_effectiveThrough, revision = m_setup.revision](Store& store,
                                                                                         const Progress&) {
            const Snapshot snapshot(store);
            const Instant now = systemNow();
            const Moment latest = momentAt(store, Latest{}, now);
            const bool isLive = std::holds_alternative<Latest>(knownAt);
            return std::pair(View{isLive ? latest : momentAt(store, knownAt, now), latest, through, isLive,
                                  closedThrough(readCloses(store), latest.position)},
                             settingsRevision(store) == revision ? std::nullopt
                                                                 : std::optional(readSetup(store)));
        },
        [this](const auto& result) { adopt(result.first, result.second); });
}

void Session::adopt(const View& view, const std::optional<Setup>& setup) {
    const bool isFirst = m_setup.revision < 0;
    const bool hasMoved = !holdsSameFacts(view.moment, m_view.moment) || view.isLive != m_view.isLive ||
                          view.effectiveThrough != m_view.effectiveThrough ||
                          (!view.isLive && view.moment.knownAt != m_view.moment.knownAt);
    const bool hasGrown = !holdsSameFacts(view.latest, m_view.latest);
    m_view = view;
    m_setup = setup.value_or(m_setup);
    // The end of the timeline moves in jumps, so that the strip is still in between.
    const bool isPastHorizon = view.latest.knownAt > m_horizon || setup;
    if (isPastHorizon)
        m_horizon =
            view.latest.knownAt + std::max<Duration>(1min, (view.latest.knownAt - m_setup.createdAt) / 60);

    if (isFirst) {
        m_poll.start(100ms);
        m_engine.resume(m_setup.localName);
        emit opened();
        if (const QString behind = describeClockBehind(view.latest.recordedAt, systemNow()); !behind.isEmpty())
            emit notice(Tone::Caution, behind);
    }
    if (setup)
        emit setupChanged();
    if (isPastHorizon)
        emit spanChanged();
    if (hasMoved || hasGrown)
        emit viewChanged(hasMoved);
}

void Session::setKnownAt(const KnownAt& knownAt) {
    const auto* at = std::get_if<Instant>(&knownAt);
    m_knownAt = at != nullptr && *at > std::max(systemNow(), m_view.latest.recordedAt) ? Latest{} : knownAt;
    refresh();
}

void Session::stepEntries(qint64 count) {
    const auto* after = std::get_if<AfterEntry>(&m_knownAt);
    const EntryId target =
        std::max<EntryId>(0, (after != nullptr ? after->entry : m_view.moment.tally.entries) + count);
    setKnownAt(target > m_view.latest.tally.entries ? KnownAt() : AfterEntry{target});
}

void Session::setEffectiveThrough(Instant through) {
    m_effectiveThrough = through;
    refresh();
}

std::pair<Instant, Instant> Session::span() const {
    return m_zoom.value_or(std::pair(m_setup.createdAt - ((m_horizon - m_setup.createdAt) / 100), m_horizon));
}

void Session::zoomTo(std::optional<std::pair<Instant, Instant>> span) {
    m_zoom.reset();
    if (const auto [first, last] = this->span(); span && span->second - span->first < last - first) {
        const Duration length = std::max<Duration>(span->second - span->first, 1s);
        const Instant from = std::clamp(span->first, first, last - length);
        m_zoom = {from, from + length};
    }
    emit spanChanged();
}

} // namespace hl::gui
