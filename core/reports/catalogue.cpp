#include "reports/catalogue.h"

#include "files/time_reader.h"

namespace hl {

const std::vector<ReportKind>& reportKinds() {
    static const std::vector all{journalReport(),   trialBalanceReport(),   rollForwardReport(),
                                 statementReport(), changesReport(),        cutOffReport(),
                                 voidsReport(),     duplicatesReport(),     lateEntriesReport(),
                                 closesReport(),    reconciliationsReport()};
    return all;
}

Report makeReport(Store& store, const ReportKind& kind, const ReportRequest& request,
                  const Progress& progress) {
    if (request.from > request.through)
        throw BadInput(Text::tr("The period ends before it begins."));
    return kind.make(store, request, progress);
}

QStringList reportNames() {
    QStringList names;
    for (const ReportKind& kind : reportKinds())
        names << kind.name;
    return names;
}

const ReportKind& reportNamed(const QString& name) {
    for (const ReportKind& kind : reportKinds())
        if (plainName(name) == plainName(kind.name) || plainName(name) == plainName(kind.title))
            return kind;
    throw BadInput(fill(Text::tr("\"%1\" is not a report. The reports are: %2."), shortened(name),
                        reportNames().join(", ")));
}

} // namespace hl
