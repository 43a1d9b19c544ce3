#pragma once

#include "domain/money.h"
#include "domain/source.h"
#include "domain/world.h"
#include "files/time_reader.h"

namespace hl {

// One change to the balance that a provider holds for us. Money in is positive, and so is a fee paid.
struct ReportRow {
    qint64 line = 0;
    QByteArray id;       // The report's own.
    QByteArray movement; // What events call it, if the row says.
    QByteArray charge;   // What a refund is of, if the row says.
    QString category;    // As written.
    QByteArray type;     // A standard movement, "other", or empty if the row does not say.
    bool isReversal = false;
    Instant at;
    Money gross;
    Money fee;
    std::optional<Money> charged; // What the customer paid, where that was in another currency.
    QString description;
};

struct ProviderReport {
    enum class Coverage : quint8 { Everything, AllButPayouts, OnlyPayouts };
    static constexpr std::array roles{
        "id",          "amount",         "currency",        "date", "type", "fee", "movement", "charge",
        "description", "charged_amount", "charged_currency"};
    static constexpr size_t requiredRoles = 4;
    static constexpr qint64 largest = qint64(256) << 20;

    QString name;
    QByteArray digest;
    QString title;               // Whatever stands above the header.
    std::vector<ReportRow> rows; // Oldest first.
    Span period;                 // From the start of its first day to the end of its last, in its own zone.
    Zone zone;
    Coverage coverage = Coverage::Everything;
    bool hasFees = false;

    [[nodiscard]] bool hasPayouts() const { return std::ranges::count(rows, "payout", &ReportRow::type) > 0; }
};

// A file's columns, and for each role the one that would be used, or an empty name.
struct ReportColumns {
    QStringList all;
    QStringList byRole;
};
ReportColumns reportColumnsOf(const QString& path, const FileHints& hints);

// Throws BadInput naming the line. A row is never skipped, since the comparison would then be wrong.
ProviderReport readProviderReport(const QString& path, const Source& source, FileHints hints,
                                  const Zone& ledgerZone, const Progress& progress = ignoreProgress);

} // namespace hl
