// The measuring half of tests/bench/run.
#include "bench.h"

#include <QApplication>

void hl::bench::print(const QString& name, double figure) {
    std::printf("%s\t%.3f\n", qPrintable(name), figure);
}

int main(int argc, char** argv) {
    using namespace hl::bench;
    qputenv("QT_NO_GLIB", "1");
    if (!qEnvironmentVariableIsSet("DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("hookledger-bench");
    const QStringList words = QApplication::arguments();
    const QString first = words.value(2);
    const std::map<QString, std::function<void()>> jobs{
        {"events", [&] { printEvents(first.toLongLong(), words.value(3)); }},
        {"report", [&] { printReport(first.toLongLong(), words.value(3)); }},
        {"fill", [&] { fillLedger(first, words.value(3).toLongLong(), words.value(4)); }},
        {"past", [&] { timePastMoments(first, words.value(3) == "peer"); }},
        {"window", [&] { timeWindow(first); }},
        {"receiving", [&] { timeWindowReceiving(first, words.value(3)); }},
        {"drain", [&] { timeOutboxDrain(first); }}};
    if (!jobs.contains(words.value(1))) {
        qWarning("Usage: hookledger-bench events|report COUNT [SHAPE], fill FILE COUNT [SHAPE], "
                 "past|window|receiving|drain FILE");
        return 2;
    }
    jobs.at(words.value(1))();
    return 0;
}
