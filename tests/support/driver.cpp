#include "support/driver.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QTreeView>

namespace hl::test {

namespace {

QString lineOf(const QAbstractItemView* view, const QModelIndex& row) {
    QStringList cells;
    const auto* tree = qobject_cast<const QTreeView*>(view);
    for (int column = 0; row.siblingAtColumn(column).isValid(); ++column)
        if (tree == nullptr || !tree->isColumnHidden(column))
            cells << row.siblingAtColumn(column).data().toString();
    return cells.join(u'|');
}

} // namespace

Driver::Driver(const QString& path, bool isReadOnly) {
    window.setWindowState({});
    window.resize(1280, 720);
    window.show();
    if (!QTest::qWaitForWindowActive(&window))
        throw Failure("The window did not open.");
    if (!path.isEmpty())
        window.openLedger(path, {.isReadOnly = isReadOnly, .pane = "balances"});
}

gui::Session& Driver::session() {
    find("panes");
    return *window.session();
}

QWidget* Driver::visible(const QString& name) {
    QWidget* found = nullptr;
    for (QWidget* widget : QApplication::allWidgets())
        if (widget->objectName() == name && widget->isVisible() &&
            (found == nullptr || widget->window()->isActiveWindow()))
            found = widget;
    return found;
}

QWidget* Driver::awaitWidget(const QString& name) {
    if (!QTest::qWaitFor([&] { return visible(name) != nullptr && visible(name)->isEnabled(); }, 10'000))
        throw Failure("Nothing usable is named " + name);
    for (const QAbstractItemView* view : window.findChildren<QAbstractItemView*>())
        if (QAbstractItemModel* model = view->model(); view->isVisible() && !view->inherits("QListView") &&
                                                       model->findChild<QAbstractItemModelTester*>() == nullptr)
            new QAbstractItemModelTester(model, model);
    return visible(name);
}

void Driver::click(const QString& name) {
    QWidget* widget = find(name);
    QTest::mouseClick(widget, Qt::LeftButton, {}, {8, widget->height() / 2});
}

void Driver::type(const QString& name, const QString& text, bool thenEnter) {
    QWidget* field = find(name);
    field->setFocus();
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(field, Qt::Key_Delete);
    QTest::keyClicks(field, text);
    if (QWidget* completions = QApplication::activePopupWidget())
        completions->hide();
    if (thenEnter)
        QTest::keyClick(field, Qt::Key_Return);
}

void Driver::choose(const QString& name, const QString& option) {
    auto* box = find<QComboBox>(name);
    if (box->findText(option, Qt::MatchContains) < 0)
        throw Failure(fill("%1 does not offer %2", name, option));
    box->setCurrentIndex(box->findText(option, Qt::MatchContains));
    emit box->activated(box->currentIndex());
    emit box->textActivated(box->currentText());
}

void Driver::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    window.activateWindow();
    if (QTest::qWaitForWindowActive(&window))
        QTest::keyClick(window.windowHandle(), key, modifiers);
}

void Driver::showPane(const QString& title) {
    clickCell("panes", title);
}

QString Driver::text(const QString& name) {
    const QWidget* widget = visible(name);
    if (widget == nullptr)
        return {};
    for (const char* property : {"text", "plainText", "accessibleName"})
        if (widget->property(property).isValid())
            return widget->property(property).toString();
    return {};
}

QList<QModelIndex> Driver::rowIndexes(QAbstractItemView* view, int most) {
    QList<QModelIndex> indexes;
    const auto* tree = qobject_cast<QTreeView*>(view);
    for (QModelIndex row = view->model()->index(0, 0); row.isValid() && indexes.size() < most;
         row = tree != nullptr ? tree->indexBelow(row) : row.siblingAtRow(row.row() + 1))
        indexes << row;
    return indexes;
}

QString Driver::rows(const QString& table, int most) {
    auto* view = find<QAbstractItemView>(table);
    QStringList lines;
    for (const QModelIndex& row : rowIndexes(view, most))
        lines << lineOf(view, row);
    return lines.join(u'\n');
}

void Driver::clickCell(const QString& table, const QString& rowPart, int column, bool twice) {
    auto* view = find<QAbstractItemView>(table);
    QModelIndex cell;
    const auto appears = [&] {
        for (const QModelIndex& row : rowIndexes(view, 60))
            if (lineOf(view, row).contains(rowPart))
                return (cell = row.siblingAtColumn(column)).isValid();
        return false;
    };
    if (!QTest::qWaitFor(appears, 10'000))
        throw Failure(fill("No row of %1 has %2:\n%3", table, rowPart, rows(table)));
    view->scrollTo(cell);
    const QPoint middle = view->visualRect(cell).center();
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, middle);
    if (twice)
        QTest::mouseDClick(view->viewport(), Qt::LeftButton, {}, middle);
}

} // namespace hl::test
