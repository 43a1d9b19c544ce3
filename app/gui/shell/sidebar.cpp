#include "gui/shell/sidebar.h"

#include "gui/style/icons.h"

#include <QEvent>
#include <QFileInfo>
#include <QPainter>
#include <QStyledItemDelegate>

namespace hl::gui {

using theme::px;

namespace {

constexpr int widthOfItems = 172;
constexpr int iconRole = Qt::UserRole;
constexpr int countRole = Qt::UserRole + 1;

class PaneItemPainter : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/,
                                 const QModelIndex& /*index*/) const override {
        return {0, px(32)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const bool isCurrent = option.state.testFlag(QStyle::State_Selected);
        const bool hasFocus =
            option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
        const QRect rect = option.rect.adjusted(0, 1, 0, -1);
        const QColor ink = isCurrent ? theme::accent() : theme::text();
        painter->save();
        if (isCurrent || option.state.testFlag(QStyle::State_MouseOver))
            paintRounded(*painter, rect, theme::mix(theme::chrome(), theme::accent(), isCurrent ? 13 : 6),
                         hasFocus ? theme::accent() : Qt::transparent);
        paintIcon(*painter, {rect.left() + px(8), rect.center().y() - px(8), px(17), px(17)},
                  index.data(iconRole).toString(), isCurrent ? ink : theme::muted());
        painter->setFont(theme::font(85, true));
        int right = rect.right() - px(4);
        if (const qint64 count = index.data(countRole).toLongLong(); count > 0) {
            const QString text = count > 99 ? "99+" : asText(count);
            const int width = painter->fontMetrics().horizontalAdvance(text) + px(11);
            const QRect pill(right - width, rect.center().y() - px(8), width, px(18));
            paintRounded(*painter, pill, theme::colorOf(Tone::Caution), Qt::transparent, px(9));
            paintLine(*painter, pill, text, theme::surface(), Qt::AlignHCenter);
            right = pill.left();
        }
        painter->setFont(theme::font(100, isCurrent));
        paintLine(*painter, {QPoint(rect.left() + px(32), rect.top()), QPoint(right, rect.bottom())},
                  index.data().toString(), ink);
        painter->restore();
    }
};

} // namespace

Sidebar::Sidebar(Session& session, const std::function<void()>& resetSample)
    : Panel(theme::chrome), m_session(&session), m_toggle(button("listen", {}, [&engine = session.engine()] {
          if (engine.listeningOn())
              engine.stopListening();
          else
              engine.listen(engine.consent().address);
      })) {
    m_panes->setItemDelegate(new PaneItemPainter(m_panes));
    m_panes->setFrameShape(QFrame::NoFrame);
    m_panes->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_panes->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    m_panes->viewport()->setAutoFillBackground(false);
    m_panes->viewport()->setAttribute(Qt::WA_Hover);

    const Setup& setup = session.setup();
    auto* nature = identified(new BadgeLabel, "nature");
    nature->setBadge(
        {setup.purpose == "sample" ? Text::tr("Sample data") : Text::tr("Practice ledger"), Tone::Waiting});
    Label* name = headline(QFileInfo(session.path()).completeBaseName())->elided();
    name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QBoxLayout* all = column({padded(column({name, nature}, 0, 0), 8, 4, 0), {m_panes, 1}}, 10);
    if (const auto at = setup.bookmark) {
        QPushButton* bookmark = button("bookmark", session.zone().format(*at, "d MMM, HH:mm"),
                                       [&session, at] { session.setKnownAt(*at); });
        bookmark->setIcon(icon("bookmark"));
        bookmark->setToolTip(Text::tr("Go to the moment when a wrong payment stood in the books"));
        all->addWidget(bookmark);
    }
    if (resetSample)
        all->addWidget(button("resetSample", Text::tr("Reset sample"), resetSample));
    all->addWidget(rule());
    all->addLayout(padded(column({m_listening, m_address}, 0, 0), 8, 0, 0));
    all->addWidget(m_toggle);
    setLayout(all);
    setFixedWidth(px(widthOfItems) + 20);
    nature->setVisible(!setup.purpose.isEmpty());
    m_toggle->setVisible(!session.isReadOnly());
    connect(&session.engine(), &Engine::stateChanged, this, &Sidebar::showState);
    showState();
}

void Sidebar::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange)
        setFixedWidth(px(widthOfItems) + 20);
}

void Sidebar::addPane(const QString& iconName, const QString& title) {
    auto* item = new QListWidgetItem(title, m_panes);
    item->setData(iconRole, iconName);
    item->setToolTip(fill("%1 (Ctrl+%2)", title, m_panes->count()));
}

void Sidebar::setCount(int pane, qint64 count) {
    m_panes->item(pane)->setData(countRole, count);
    m_panes->item(pane)->setData(Qt::AccessibleDescriptionRole, grouped(count));
}

void Sidebar::showState() {
    const auto& address = m_session->engine().listeningOn();
    const QString idle = m_session->isReadOnly() ? Text::tr("Read-only") : Text::tr("Not listening");
    m_listening->setBadge(address ? Badge{Text::tr("Listening"), Tone::Good} : Badge{idle, Tone::Quiet});
    m_address->setText(address ? address->text() : QString());
    m_address->setVisible(address.has_value());
    m_toggle->setText(address ? Text::tr("Stop listening") : Text::tr("Start listening"));
}

} // namespace hl::gui
