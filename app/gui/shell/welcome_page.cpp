#include "gui/shell/welcome_page.h"

#include "gui/style/icons.h"

#include <QAction>
#include <QDir>
#include <QListWidget>
#include <QPainter>
#include <QSettings>
#include <QShortcut>
#include <QStyleOptionButton>

namespace hl::gui {

using theme::px;

namespace {

constexpr int mostRecent = 5;

class ChoiceCard : public QPushButton {
public:
    explicit ChoiceCard(const WelcomePage::Choice& choice)
        : QPushButton(choice.action->iconText()), m_icon(choice.iconName) {
        setObjectName(choice.action->objectName());
        setAccessibleDescription(choice.description);
        connect(this, &QPushButton::clicked, choice.action, &QAction::trigger);
    }
    [[nodiscard]] QSize sizeHint() const override { return {px(340), px(88)}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        QStyleOptionButton option;
        initStyleOption(&option);
        style()->drawPrimitive(QStyle::PE_PanelButtonCommand, &option, &painter, this);
        const QRect tile(px(14), px(16), px(40), px(40));
        paintRounded(painter, tile, theme::wash(theme::accent()), Qt::transparent, 10);
        paintIcon(painter, tile.adjusted(px(9), px(9), -px(9), -px(9)), m_icon, theme::accent());
        const QRect words = rect().adjusted(px(68), px(13), -px(10), 0);
        painter.setFont(theme::font(110, true));
        paintLine(painter, {words.topLeft(), QSize(words.width(), px(22))}, text(), theme::text());
        painter.setFont(theme::font());
        painter.setPen(theme::muted());
        painter.drawText(words.adjusted(0, px(24), 0, 0), Qt::TextWordWrap, accessibleDescription());
    }

private:
    QString m_icon;
};

} // namespace

QStringList recentLedgers() {
    QStringList paths = QSettings().value("recent").toStringList();
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    return paths;
}

void rememberRecent(const QString& path) {
    QStringList paths = QStringList{path} + recentLedgers();
    paths.removeDuplicates();
    QSettings().setValue("recent", paths.mid(0, mostRecent));
}

WelcomePage::WelcomePage(const std::vector<Choice>& choices, const std::function<void(const QString&)>& open)
    : Panel(theme::chrome), m_recent(identified(new QListWidget, "recent", Text::tr("Recent ledgers"))) {
    auto* logo = new QLabel;
    logo->setPixmap(QIcon(":/icons/hookledger.svg").pixmap(px(64)));
    auto* cards = new QGridLayout;
    cards->setSpacing(12);
    for (int place = 0; const Choice& choice : choices) {
        cards->addWidget(new ChoiceCard(choice), place / 2, place % 2, 1,
                         place + 1 == std::ssize(choices) ? 2 - (place % 2) : 1);
        ++place;
    }
    m_recent->setFrameShape(QFrame::NoFrame);
    m_recent->viewport()->setAutoFillBackground(false);
    m_recent->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_recent->setTextElideMode(Qt::ElideMiddle);
    const auto openCurrent = [this, open] {
        if (const QListWidgetItem* item = m_recent->currentItem())
            open(item->data(Qt::UserRole).toString());
    };
    connect(m_recent, &QListWidget::itemClicked, this, openCurrent);
    new QShortcut(Qt::Key_Return, m_recent, this, openCurrent, Qt::WidgetShortcut);

    QBoxLayout* title =
        row({logo,
             column({new Label("Hookledger", Label::Role::Title),
                     muted(Text::tr(
                         "Every webhook comes twice. Book it once, and see what was believed at any moment."))},
                    0, 0),
             stretch()},
            0, 16);
    setLayout(
        row({stretch(),
             column({stretch(), title, cards, column({m_recentTitle, m_recent}, 0, 4), stretch()}, 12, 22),
             stretch()}));
}

void WelcomePage::showEvent(QShowEvent* /*event*/) {
    m_recent->clear();
    for (const QString& path : recentLedgers()) {
        const QFileInfo file(path);
        auto* item = new QListWidgetItem(
            gui::icon("journal"), fill("%1   —   %2", file.fileName(), QDir::toNativeSeparators(file.path())),
            m_recent);
        item->setData(Qt::UserRole, path);
    }
    m_recent->setFixedHeight(m_recent->count() * px(27));
    m_recent->setVisible(m_recent->count() > 0);
    m_recentTitle->setVisible(m_recent->count() > 0);
}

} // namespace hl::gui
