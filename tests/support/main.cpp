#include "gui/style/theme.h"
#include "support/suite.h"

#include <QApplication>
#include <QFileInfo>
#include <QTemporaryDir>

namespace hl::test {
std::map<QString, std::function<std::unique_ptr<QObject>()>>& suites() {
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> all;
    return all;
}
} // namespace hl::test

// hookledger-tests SUITE [QtTest's own arguments]
int main(int argc, char** argv) {
    // Nothing may touch the settings of whoever runs the tests, or depend on their zone.
    const QTemporaryDir home;
    for (const char* variable : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, home.path().toLocal8Bit());
    qputenv("TZ", "Europe/Berlin");
    qputenv("QT_NO_GLIB", "1");
    qputenv("LC_ALL", "C.UTF-8");
    if (qEnvironmentVariableIsEmpty("HOOKLEDGER_SHOW_TESTS"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    QApplication::setApplicationName("hookledger");
    QApplication::setOrganizationName("hookledger");
    hl::gui::theme::install();

    QStringList arguments = QApplication::arguments();
    const QString wanted = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    for (const auto& [path, make] : hl::test::suites()) {
        QFile source(path);
        if (QFileInfo(path).baseName() != wanted || !source.open(QFile::ReadOnly))
            continue;
        // moc can lose its place in a raw string, and then drops the tests after it without a word.
        const auto suite = make();
        const qsizetype written = QString(source.readAll()).section("private slots:", 1).count("\n    void ");
        if (suite->metaObject()->methodCount() - suite->metaObject()->methodOffset() != written)
            qFatal("moc did not see every test in %s", qPrintable(path));
        return QTest::qExec(suite.get(), arguments);
    }
    qWarning("Name a suite, such as handler_test.");
    return 2;
}
