#pragma once

#include "domain/text.h"
#include "gui/style/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

// Small widgets that every pane is built from.
namespace hl::gui {

// Always plain text, so that nothing a sender wrote is taken as markup.
class Label : public QLabel {
public:
    enum class Role : quint8 { Body, Muted, Lead, Strong, Heading, Title };
    explicit Label(const QString& text = {}, Role role = Role::Body);

    Label* wrapped();
    Label* elided(); // One line that gives way when there is no room.
    void setTone(std::optional<Tone> tone);

protected:
    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void restyle();
    Role m_role;
    std::optional<Tone> m_tone;
    bool m_isElided = false;
};

inline Label* muted(const QString& text = {}) {
    return new Label(text, Label::Role::Muted);
}
inline Label* strong(const QString& text = {}) {
    return new Label(text, Label::Role::Strong);
}
inline Label* headline(const QString& text = {}) {
    return new Label(text, Label::Role::Heading);
}

class BadgeLabel : public QWidget {
public:
    BadgeLabel() { setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed); }
    void setBadge(const Badge& badge);
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Badge m_badge;
};

// A widget filled with a colour of the theme, read again whenever it is painted.
class Panel : public QWidget {
public:
    explicit Panel(std::function<QColor()> color = theme::surface, bool isCard = false)
        : m_color(std::move(color)), m_isCard(isCard) {}

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::function<QColor()> m_color;
    bool m_isCard;
};

// An item of a row or a column: a widget, a layout or a stretch. A weight shares out spare room.
struct Item {
    Item(QWidget* content, int share = 0) : widget(content), weight(share) {}
    Item(QLayout* content, int share = 0) : layout(content), weight(share) {}
    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int weight = 0;
};
inline Item stretch() {
    return {static_cast<QWidget*>(nullptr), 1};
}
QBoxLayout* row(std::initializer_list<Item> items, int margin = 0, int spacing = 8);
QBoxLayout* column(std::initializer_list<Item> items, int margin = 0, int spacing = 8);
QBoxLayout* padded(QBoxLayout* layout, int sides, int top, int bottom);
QWidget* holding(QLayout* layout, QWidget* holder = new QWidget);
QWidget* scrolling(QWidget* content);
QWidget* rule();

// `name` is what tests find it by.
template <class Widget>
Widget* identified(Widget* widget, const char* name, const QString& accessibleName = {}) {
    widget->setObjectName(name);
    widget->setAccessibleName(accessibleName);
    return widget;
}

QPushButton* button(const char* name, const QString& text, std::function<void()> pressed);
QPushButton* iconButton(const char* iconName, const QString& purpose, std::function<void()> pressed);
QPushButton* primary(QPushButton* button);
QLineEdit* field(const char* name, const QString& purpose, const QString& hint = {});
QLineEdit* secretField(const char* name, const QString& purpose, const QString& hint);
QComboBox* choice(const char* name, const QString& purpose, const QStringList& options);
QPlainTextEdit* codeView(const char* name, const QString& purpose);

// A field that calls `changed` once typing pauses. Escape clears it, and Down moves on to `results`.
QLineEdit* filterField(const char* name, const QString& hint, QWidget* results, std::function<void()> changed);

// For a tooltip, which Qt would otherwise read as HTML if it looked like it.
QString plainTip(const QString& text);

} // namespace hl::gui
