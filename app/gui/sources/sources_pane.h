#pragma once

#include "gui/widgets/pane.h"

namespace hl::gui {

// Where to send webhooks: the listener, and for each source its address, a curl line and a test event.
class SourcesPane : public Pane {
public:
    explicit SourcesPane(Session& session);

protected:
    void refresh() override;

private:
    QWidget* cardFor(const Source& source, const QUrl& server);
    QLayout* testRowsFor(const Source& source, const QString& address);
    QLayout* forwardingRowsFor(const QString& source);
    void copy(const QString& text);

    QLineEdit* m_address = field("listenAddress", Text::tr("Address and port to listen on"));
    QBoxLayout* m_cards = padded(column({}, 0, 12), 16, 4, 16);
    std::tuple<qint64, QString, qsizetype, QString> m_shownFor;
    QHash<QString, QStringList> m_replies; // By source. They outlast its card.
};

} // namespace hl::gui
