#pragma once

#include "files/document.h"
#include "reports/period.h"
#include "reports/trace.h"

namespace hl {

struct ReportRequest : Scope {
    Account account;             // For a statement.
    std::optional<Moment> since; // For changes. Otherwise what was known as the period began.
};

// The rows of a report, and what a reader must know about them.
struct Report {
    Listing listing;
    Facts notes;
};

// A report that can be shown, printed and exported.
struct ReportKind {
    const char* name;
    QString title;
    QString purpose;
    std::vector<Column> columns;
    Link::Kind rowsAre; // What a row's id is the number of.
    Report (*make)(Store&, const ReportRequest&, const Progress&);
};

const std::vector<ReportKind>& reportKinds();
const ReportKind& reportNamed(const QString& name); // Throws BadInput.
QStringList reportNames();
Report makeReport(Store& store, const ReportKind& kind, const ReportRequest& request,
                  const Progress& progress = ignoreProgress);

// Each is in the file of its subject.
ReportKind journalReport();
ReportKind trialBalanceReport();
ReportKind rollForwardReport();
ReportKind statementReport();
ReportKind changesReport();
ReportKind cutOffReport();
ReportKind voidsReport();
ReportKind duplicatesReport();
ReportKind lateEntriesReport();
ReportKind closesReport();
ReportKind reconciliationsReport();

} // namespace hl
