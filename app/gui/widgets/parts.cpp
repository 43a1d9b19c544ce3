#include "gui/widgets/parts.h"

#include "gui/style/icons.h"

#include <QAction>
#include <QEvent>
#include <QPainter>
#include <QScrollArea>
#include <QShortcut>
#include <QTimer>

namespace hl::gui {

using theme::px;

namespace {

QBoxLayout* box(QBoxLayout::Direction direction, std::initializer_list<Item> items, int margin, int spacing) {
    auto* layout = new QBoxLayout(direction);
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(spacing);
    for (const Item& item : items) {
        if (item.widget != nullptr)
            layout->addWidget(item.widget, item.weight);
        else if (item.layout != nullptr)
            layout->addLayout(item.layout, item.weight);
        else
            layout->addStretch(item.weight);
    }
    return layout;
}

class CodeView : public QPlainTextEdit {
protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::Polish || event->type() == QEvent::StyleChange)
            setFont(theme::monospace());
        return QPlainTextEdit::event(event);
    }
};

} // namespace

Label::Label(const QString& text, Role role) : m_role(role) {
    setTextFormat(Qt::PlainText);
    setText(text);
    restyle();
}

Label* Label::wrapped() {
    setWordWrap(true);
    setMinimumWidth(1);
    return this;
}

Label* Label::elided() {
    m_isElided = true;
    setMinimumWidth(1);
    return this;
}

void Label::setTone(std::optional<Tone> tone) {
    m_tone = tone;
    restyle();
}

void Label::restyle() {
    constexpr std::array sizes{100, 100, 118, 100, 125, 210};
    setFont(theme::font(sizes.at(size_t(m_role)), m_role >= Role::Strong));
    QPalette colors;
    if (m_tone || m_role == Role::Muted)
        colors.setColor(QPalette::WindowText, m_tone ? theme::colorOf(*m_tone) : theme::muted());
    setPalette(colors);
}

void Label::changeEvent(QEvent* event) {
    QLabel::changeEvent(event);
    if (event->type() == QEvent::StyleChange)
        restyle();
}

void Label::paintEvent(QPaintEvent* event) {
    if (!m_isElided) {
        QLabel::paintEvent(event);
        return;
    }
    setToolTip(sizeHint().width() <= width() ? QString() : plainTip(text()));
    QPainter painter(this);
    paintLine(painter, rect(), text(), palette().windowText().color(), alignment());
}

void BadgeLabel::setBadge(const Badge& badge) {
    if (std::exchange(m_badge, badge) == badge)
        return;
    setAccessibleName(badge.word);
    updateGeometry();
    update();
}

QSize BadgeLabel::sizeHint() const {
    return {fontMetrics().horizontalAdvance(m_badge.word) + px(22), px(22)};
}

void BadgeLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (!m_badge.word.isEmpty())
        paintBadge(painter, rect(), m_badge);
}

void Panel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (m_isCard)
        paintRounded(painter, rect(), m_color(), theme::border(), 8);
    else
        painter.fillRect(rect(), m_color());
}

QBoxLayout* row(std::initializer_list<Item> items, int margin, int spacing) {
    return box(QBoxLayout::LeftToRight, items, margin, spacing);
}

QBoxLayout* column(std::initializer_list<Item> items, int margin, int spacing) {
    return box(QBoxLayout::TopToBottom, items, margin, spacing);
}

QBoxLayout* padded(QBoxLayout* layout, int sides, int top, int bottom) {
    layout->setContentsMargins(sides, top, sides, bottom);
    return layout;
}

QWidget* holding(QLayout* layout, QWidget* holder) {
    holder->setLayout(layout);
    return holder;
}

QWidget* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

QWidget* rule() {
    auto* line = new Panel(theme::border);
    line->setMinimumSize(1, 1);
    line->setSizePolicy(QSizePolicy::Minimum, QSizePolicy::Minimum);
    return line;
}

QPushButton* button(const char* name, const QString& text, std::function<void()> pressed) {
    auto* made = identified(new QPushButton(text), name);
    made->setAutoDefault(false);
    QObject::connect(made, &QPushButton::clicked, made, std::move(pressed));
    return made;
}

QPushButton* iconButton(const char* iconName, const QString& purpose, std::function<void()> pressed) {
    QPushButton* made = identified(button(iconName, {}, std::move(pressed)), iconName, purpose);
    made->setIcon(icon(iconName));
    made->setToolTip(purpose);
    return made;
}

QPushButton* primary(QPushButton* button) {
    button->setProperty("primary", true);
    return button;
}

QLineEdit* field(const char* name, const QString& purpose, const QString& hint) {
    auto* made = identified(new QLineEdit, name, purpose);
    made->setPlaceholderText(hint);
    return made;
}

QLineEdit* secretField(const char* name, const QString& purpose, const QString& hint) {
    QLineEdit* made = field(name, purpose, hint);
    made->setEchoMode(QLineEdit::Password);
    return made;
}

QComboBox* choice(const char* name, const QString& purpose, const QStringList& options) {
    auto* made = identified(new QComboBox, name, purpose);
    made->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    made->setMaxVisibleItems(16);
    made->addItems(options);
    return made;
}

QPlainTextEdit* codeView(const char* name, const QString& purpose) {
    auto* made = identified(new CodeView, name, purpose);
    made->setReadOnly(true);
    made->setTabChangesFocus(true);
    made->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    return made;
}

QLineEdit* filterField(const char* name, const QString& hint, QWidget* results, std::function<void()> changed) {
    QLineEdit* made = field(name, hint, hint);
    auto* pause = new QTimer(made);
    pause->setSingleShot(true);
    pause->setInterval(150);
    QObject::connect(made, &QLineEdit::textChanged, pause, [pause] { pause->start(); });
    QObject::connect(pause, &QTimer::timeout, made, std::move(changed));
    new QShortcut(Qt::Key_Escape, made, made, &QLineEdit::clear, Qt::WidgetShortcut);
    new QShortcut(Qt::Key_Down, made, results, [results] { results->setFocus(); }, Qt::WidgetShortcut);
    if (made->objectName() == "search")
        made->addAction(icon("search"), QLineEdit::LeadingPosition);
    return made;
}

QString plainTip(const QString& text) {
    return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

} // namespace hl::gui
