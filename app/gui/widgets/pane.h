#pragma once

#include "gui/session/session.h"
#include "gui/widgets/list_view.h"

namespace hl::gui {

// A page of the ledger view. It is refreshed when the time cursor moves, but only while it can be seen.
class Pane : public Panel {
public:
    explicit Pane(Session& session, bool followsLatest = false);

    // Brings this thing into view. False if it is not of this pane's kind.
    virtual bool reveal(const Link& /*link*/) { return false; }

    [[nodiscard]] virtual bool usesTrace() const { return true; }

protected:
    virtual void refresh() = 0;
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;
    [[nodiscard]] Session& session() const { return *m_session; }

    // The pane's title, with its main actions on the right, above `filters`.
    static QLayout* heading(const QString& title, Label* caption, std::initializer_list<Item> actions,
                            QLayout* filters = nullptr);

    // A button that a read-only ledger disables.
    [[nodiscard]] QPushButton* writingButton(const char* name, const QString& text,
                                             std::function<void()> pressed) const;

    // Makes choosing a row select that thing for the trace.
    void traceRowsAs(ListView* list, Link::Kind kind);

    // `usual`, unless the list is empty only because the cursor is in the past.
    [[nodiscard]] ListView::EmptyState emptyUnlessPast(ListView::EmptyState usual) const;

private:
    Session* m_session;
};

// A splitter that remembers its sizes under `name`.
QWidget* remembered(const char* name, Qt::Orientation orientation, QWidget* first, QWidget* second,
                    const QList<int>& sizes);

} // namespace hl::gui
