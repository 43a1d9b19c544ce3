#pragma once

#include "gui/shell/main_window.h"
#include "support/suite.h"

#include <QAbstractItemView>

namespace hl::test {

// Works the real window as a user would: by what is visible, with the mouse and the keyboard.
// Each step waits for its widget, and throws if it never appears.
class Driver {
public:
    explicit Driver(const QString& path = {}, bool isReadOnly = false);

    template <class Widget = QWidget>
    Widget* find(const QString& name) {
        if (auto* widget = dynamic_cast<Widget*>(awaitWidget(name)))
            return widget;
        throw Failure(name + " is another kind of widget.");
    }
    static QWidget* visible(const QString& name);

    void click(const QString& name);
    void type(const QString& name, const QString& text, bool thenEnter = false);
    void choose(const QString& name, const QString& option);
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void showPane(const QString& title);

    // What a label, badge, button, field or code view says. Empty if it is not showing.
    static QString text(const QString& name);

    // One line a row, with "|" between the cells that are not hidden.
    QString rows(const QString& table, int most = 60);
    void clickCell(const QString& table, const QString& rowPart, int column = 0, bool twice = false);

    gui::Session& session();
    gui::MainWindow window;

private:
    QWidget* awaitWidget(const QString& name);
    QList<QModelIndex> rowIndexes(QAbstractItemView* view, int most);
};

} // namespace hl::test
