#pragma once

#include "gui/session/engine.h"
#include "gui/session/query.h"
#include "reports/trace.h"

#include <QTimer>

namespace hl::gui {

// What is set up in a ledger. It changes seldom.
struct Setup {
    qint64 revision = -1;
    QString localName;
    Zone zone;
    Instant createdAt;
    std::vector<Source> sources;
    QString purpose; // Empty for a real ledger.
    std::optional<Instant> bookmark;
    bool usesMailbox = false;
    bool isPaused = false;
};

// What every pane shows.
struct View {
    Moment moment;
    Moment latest;
    Instant effectiveThrough = endOfTime;
    bool isLive = true;
    Instant closedThrough = Instant::min(); // As things stand now.
};

// One open ledger as the window sees it: the time cursor, the selection, and the ways to read and write.
class Session : public QObject {
    Q_OBJECT
public:
    // Opens in the background, then emits opened() or failedToOpen().
    Session(const QString& path, bool isReadOnly);

    [[nodiscard]] const QString& path() const { return m_path; }
    [[nodiscard]] bool isReadOnly() const { return m_isReadOnly; }
    [[nodiscard]] const Setup& setup() const { return m_setup; }
    [[nodiscard]] const Zone& zone() const { return m_setup.zone; }
    [[nodiscard]] const View& view() const { return m_view; }
    Readers& readers() { return m_readers; }
    Engine& engine() { return m_engine; }

    void setKnownAt(const KnownAt& knownAt);
    [[nodiscard]] bool isGoingLive() const {
        return std::holds_alternative<Latest>(m_knownAt);
    } // view() lags a little.
    void stepEntries(qint64 count);
    void setEffectiveThrough(Instant through);

    // The stretch of recorded time that the strip and the chart show.
    [[nodiscard]] std::pair<Instant, Instant> span() const;
    void zoomTo(std::optional<std::pair<Instant, Instant>> span);
    [[nodiscard]] bool isZoomed() const { return m_zoom.has_value(); }

    void refresh();

signals:
    void opened();
    void failedToOpen(const QString& message);
    void viewChanged(bool hasMomentMoved);
    void setupChanged();
    void spanChanged();

    // Panes speak to each other, and to the user, through these.
    void notice(hl::Tone tone, const QString& text);
    void selected(const hl::Link& link);
    void revealed(const hl::Link& link);
    void otherLedgerRequested(const QString& path, const std::function<void(hl::gui::Session&)>& whenOpen);

private:
    void adopt(const View& view, const std::optional<Setup>& setup);

    QString m_path;
    bool m_isReadOnly;
    Engine m_engine;
    Readers m_readers;
    Query m_query{m_readers};
    QTimer m_poll;
    Setup m_setup;
    View m_view;
    KnownAt m_knownAt;
    Instant m_effectiveThrough = endOfTime;
    Instant m_horizon;
    std::optional<std::pair<Instant, Instant>> m_zoom;
};

} // namespace hl::gui
