#include "gui/widgets/pane.h"

#include <QSettings>
#include <QSplitter>

namespace hl::gui {

Pane::Pane(Session& session, bool followsLatest) : m_session(&session) {
    const auto refreshIfSeen = [this] {
        if (isVisible())
            refresh();
    };
    connect(&session, &Session::viewChanged, this, [=](bool hasMomentMoved) {
        if (hasMomentMoved || followsLatest)
            refreshIfSeen();
    });
    connect(&session, &Session::setupChanged, this, refreshIfSeen);
    connect(&session.engine(), &Engine::stateChanged, this, refreshIfSeen);
}

void Pane::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange && isVisible())
        refresh(); // Columns are measured in the font.
    Panel::changeEvent(event);
}

void Pane::showEvent(QShowEvent* /*event*/) {
    refresh();
}

QLayout* Pane::heading(const QString& title, Label* caption, std::initializer_list<Item> actions,
                       QLayout* filters) {
    QBoxLayout* top = row({headline(title), {caption->elided(), 1}, row(actions)}, 0, 12);
    top->addStrut(theme::px(29));
    return padded(filters != nullptr ? column({top, filters}) : column({top}), 16, 10, 8);
}

QPushButton* Pane::writingButton(const char* name, const QString& text, std::function<void()> pressed) const {
    QPushButton* made = button(name, text, std::move(pressed));
    made->setEnabled(!m_session->isReadOnly());
    return made;
}

void Pane::traceRowsAs(ListView* list, Link::Kind kind) {
    connect(list, &ListView::chosen, this, [this, kind](qint64 id) { emit m_session->selected({kind, id}); });
}

ListView::EmptyState Pane::emptyUnlessPast(ListView::EmptyState usual) const {
    if (m_session->view().isLive)
        return usual;
    return {usual.title,
            fill(Text::tr("That is how things stood at %1."),
                 m_session->zone().formatWithZone(m_session->view().moment.knownAt)),
            Text::tr("Return to live"), [this] { m_session->setKnownAt(Latest{}); }};
}

QWidget* remembered(const char* name, Qt::Orientation orientation, QWidget* first, QWidget* second,
                    const QList<int>& sizes) {
    auto* splitter = new QSplitter(orientation);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes(sizes);
    const QString key = fill("splitters/%1", name);
    splitter->restoreState(QSettings().value(key).toByteArray());
    QObject::connect(splitter, &QSplitter::splitterMoved, splitter,
                     [=] { QSettings().setValue(key, splitter->saveState()); });
    return splitter;
}

} // namespace hl::gui
