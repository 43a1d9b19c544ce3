#pragma once

#include "reports/catalogue.h"

namespace hl {

enum class ExportFormat : quint8 { Csv, Xlsx, Pdf, Hledger, Evidence };
constexpr auto namesOf(ExportFormat /*unused*/) {
    return std::array{"csv", "xlsx", "pdf", "hledger", "evidence"};
}

// What every export states first: which report, of which ledger, at which two times.
Facts factsAbout(Store& store, const QString& title, const Scope& scope);

Document documentOf(Store& store, const ReportKind& kind, const ReportRequest& request,
                    const Progress& progress = ignoreProgress);

// Where the facts about a CSV file go.
inline QString besideCsv(const QString& path) {
    return path + ".about.txt";
}

// Each writes whole files or nothing, never over a ledger, and returns what they state.
// The first takes only the formats for tables.
Facts exportDocument(const Document& document, ExportFormat format, const QString& path);
Facts exportReport(Store& store, const ReportKind& kind, const ReportRequest& request, ExportFormat format,
                   const QString& path, const Progress& progress = ignoreProgress);

} // namespace hl
