#include "gui/shell/main_window.h"
#include "gui/style/theme.h"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char** argv) {
    using namespace hl;
    qputenv("QT_NO_GLIB", "1"); // Qt's own event loop is faster with many sockets.
    const QApplication application(argc, argv);
    QApplication::setApplicationName("hookledger");
    QApplication::setOrganizationName("hookledger");
    QApplication::setDesktopFileName("hookledger");
    QApplication::setApplicationVersion(HOOKLEDGER_VERSION);

    QCommandLineParser parser;
    parser.setApplicationDescription(
        Text::tr("Shows what a webhook ledger believed at any moment, and why it changed."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", Text::tr("The ledger to open."), "[FILE]");
    parser.addOption({"read-only", Text::tr("Do not listen, publish or write.")});
    parser.process(application);

    gui::theme::install();
    gui::MainWindow window;
    if (!parser.positionalArguments().isEmpty())
        window.openLedger(parser.positionalArguments().front(), {.isReadOnly = parser.isSet("read-only")});
    window.show();
    return QApplication::exec();
}
