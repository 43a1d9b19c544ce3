#include "reconcile/provider_report.h"

#include "domain/text.h"
#include "files/csv_rows.h"
#include "reconcile/report_words.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <set>

namespace hl {

namespace {
enum ReportRole : quint8 {
    Id,
    Gross,
    Code,
    Date,
    Type,
    Fee,
    MovementId,
    Charge,
    Description,
    Charged,
    ChargedCode
};

class ReportFile {
public:
    ReportFile(QString path, FileHints hints) : m_path(std::move(path)), m_hints(std::move(hints)) {
        InputFile file(m_path);
        if (file.size() > ProviderReport::largest)
            throw BadInput(fill(Text::tr("%1 is larger than 256 MiB. Export a shorter period."), m_path));
        const QByteArray start = file.next();
        if (start.startsWith("PK\x03\x04") || start.startsWith("%PDF"))
            throw BadInput(
                fill(Text::tr("%1 is a workbook, an archive or a PDF. Save the report as CSV."), m_path));
        m_layout = CsvLayout::of(start, [this](const QString& name) {
            return std::ranges::any_of(std::array{Id, Gross, Code, Date}, [&](ReportRole role) {
                return namesFor(role).contains(plainName(name));
            });
        });
        m_title =
            asText(start.left(2000).split('\n').mid(0, std::max<qint64>(0, m_layout.headerLine - 1)).join(' '))
                .remove(u'"')
                .simplified();
        for (const QString& column : m_layout.columns)
            m_plain << plainName(column);
        for (size_t role = 0; role < m_places.size(); ++role) {
            const QStringList names = namesFor(role);
            const auto found =
                std::ranges::find_if(names, [&](const QString& name) { return m_plain.contains(name); });
            m_places.at(role) = found == names.end() ? -1 : m_plain.indexOf(*found);
        }
        // Elsewhere "source" may mean anything.
        if (m_places[MovementId] < 0 && m_plain.contains("net") && !m_hints.columns.contains("movement"))
            m_places[MovementId] = m_plain.indexOf("source");
    }

    [[nodiscard]] ReportColumns columns() const {
        ReportColumns made{m_layout.columns, {}};
        for (const qsizetype place : m_places)
            made.byRole << m_layout.columns.value(place);
        return made;
    }

    ProviderReport read(const Source& source, const Zone& ledgerZone, const Progress& progress) {
        checkColumns();
        ProviderReport report{QFileInfo(m_path).fileName(), sha256OfFile(m_path), m_title};
        bool isSigned = false;
        forEachRow(
            [&] {
                m_hints.times.learnFrom(cell(Date));
                m_amounts.learnFrom(cell(Gross));
                m_amounts.learnFrom(cell(Fee));
                isSigned = isSigned || std::ranges::any_of(cell(Gross), [](QChar c) {
                               return QStringView(u"-−–(").contains(c);
                           });
            },
            partOf(progress, 0, 300));

        std::set<QByteArray> ownIds;
        forEachRow(
            [&] {
                ReportRow row = readRow(source, ledgerZone, isSigned);
                // Reports that overlap, joined into one file, list a transaction twice.
                if (row.id != row.movement && row.id.startsWith("txn_") && !ownIds.insert(row.id).second) {
                    const auto first =
                        std::ranges::find(report.rows.rbegin(), report.rows.rend(), row.id, &ReportRow::id);
                    if (first->gross != row.gross || first->fee != row.fee)
                        throw BadInput(
                            fill(Text::tr("%1 is also on line %2, with other amounts."), row.id, first->line));
                    return;
                }
                report.rows.push_back(std::move(row));
            },
            partOf(progress, 300, 700));
        if (report.rows.empty())
            throw BadInput(fill(Text::tr("%1 has no rows, so it covers no period."), report.name));

        std::ranges::stable_sort(report.rows, {}, &ReportRow::at);
        report.zone = m_hints.times.zoneOf(name(Date)).value_or(ledgerZone);
        report.period = {report.zone.startOf(report.zone.date(report.rows.front().at)),
                         report.zone.endOf(report.zone.date(report.rows.back().at))};
        report.hasFees = m_places[Fee] >= 0;
        if (plainName(name(MovementId)) == "payoutid")
            report.coverage = ProviderReport::Coverage::OnlyPayouts;
        else if (m_plain.contains("reportingcategory") && !report.hasPayouts())
            report.coverage = ProviderReport::Coverage::AllButPayouts;
        return report;
    }

private:
    [[nodiscard]] QStringList namesFor(size_t role) const {
        const auto chosen = m_hints.columns.constFind(ProviderReport::roles.at(role));
        if (chosen == m_hints.columns.cend())
            return usualNames(role);
        return chosen->isEmpty() ? QStringList() : QStringList(plainName(*chosen));
    }
    [[nodiscard]] QString name(ReportRole role) const { return m_layout.columns.value(m_places.at(role)); }
    [[nodiscard]] QString cell(ReportRole role) const {
        return asText(m_cells.value(m_places.at(role))).trimmed();
    }

    void checkColumns() const {
        if (m_plain.contains("amountrefunded"))
            throw BadInput(
                Text::tr("This is a payments export: each row is a charge's present state, not a movement. "
                         "Export the balance history or the itemized balance report."));
        for (size_t role = 0; role < m_places.size(); ++role) {
            const char* word = ProviderReport::roles.at(role);
            if (m_places.at(role) < 0 &&
                (role < ProviderReport::requiredRoles || !m_hints.columns.value(word).isEmpty()))
                throw BadInput(fill(
                    Text::tr("No column gives the %1. The columns are: %2. Name one with --column %1=NAME."),
                    word,
                    m_layout.columns.isEmpty() ? Text::tr("none")
                                               : shortened(m_layout.columns.join(", "), 300)));
            if (m_places.at(role) >= 0 && m_plain.count(m_plain[m_places.at(role)]) > 1)
                throw BadInput(fill(Text::tr("Two columns are named %1."), name(ReportRole(role))));
        }
    }

    // A line of totals or a remark below the table is not a row.
    [[nodiscard]] bool isRemark() const {
        static const QRegularExpression total("^(grand |sub)?(totals?|sum)\\b",
                                              QRegularExpression::CaseInsensitiveOption);
        const auto filled =
            std::ranges::count_if(m_cells, [](const QByteArray& each) { return !each.trimmed().isEmpty(); });
        const bool isLabelled = std::ranges::any_of(
            m_cells, [](const QByteArray& each) { return total.match(asText(each)).hasMatch(); });
        if (!m_cells.isEmpty() && m_cells.front().startsWith("# "))
            return true;
        return (filled <= 1 && m_cells.size() < m_plain.size() - 1 && !m_cells.value(0).contains('_') &&
                !m_cells.value(0).contains('\n')) ||
               filled == 0 ||
               (std::ranges::none_of(cell(Date), [](QChar c) { return c.isDigit(); }) &&
                (isLabelled || cell(Id).isEmpty()));
    }

    void forEachRow(const std::function<void()>& take, const Progress& progress) {
        InputFile file(m_path);
        forEachCsvRow(file.next(), file, m_layout, [&](qint64 line, const QByteArrayList& cells) {
            progress(file.position(), file.size());
            m_line = line;
            m_cells = cells;
            while (m_cells.size() > m_plain.size() && m_cells.back().isEmpty())
                m_cells.pop_back();
            try {
                if (!isRemark())
                    take();
            } catch (const Error& error) {
                throw BadInput(fill(Text::tr("Line %1: %2"), line, error.message()));
            }
        });
    }

    [[nodiscard]] QByteArray idIn(ReportRole role) const {
        static const QRegularExpression rounded(R"(^\d[.,]\d+E\+\d+$)",
                                                QRegularExpression::CaseInsensitiveOption);
        const QString text = cell(role);
        if (rounded.match(text).hasMatch())
            throw BadInput(fill(
                Text::tr("A spreadsheet has rounded the id to %1. Use the file as it was downloaded."), text));
        return text.mid(text.startsWith(u'\'') ? 1 : 0).toUtf8();
    }

    Money amountIn(ReportRole role, Currency currency) {
        if (cell(role).isEmpty())
            throw BadInput(fill(Text::tr("%1 is empty."), name(role)));
        const Money amount = m_amounts.read(cell(role), currency);
        // This leaves room to add them to the ledger's.
        m_turnover[currency] += qAbs(amount.minor);
        if (m_turnover[currency] > std::numeric_limits<qint64>::max() / 4)
            throw BadInput(fill(Text::tr("The amounts in %1 are too large to add up."), currency.code()));
        return amount;
    }

    ReportRow readRow(const Source& source, const Zone& ledgerZone, bool isSigned) {
        if (m_cells.size() > m_plain.size())
            throw BadInput(fill(Text::tr("This row has %1 cells, and the header has %2. Is a separator inside "
                                         "a value that has no quotes?"),
                                m_cells.size(), m_plain.size()));
        ReportRow row{m_line, idIn(Id), idIn(MovementId), idIn(Charge), cell(Type)};
        if (row.id.isEmpty() && row.movement.isEmpty())
            throw BadInput(fill(Text::tr("%1 is empty."), name(Id)));
        const bool isStripes = source.kind == "stripe" || m_plain.contains("balancetransactionid");
        if (m_places[MovementId] < 0 && !(isStripes && row.id.startsWith("txn_")))
            row.movement = row.id;
        if (row.id.isEmpty())
            row.id = row.movement;

        const Currency currency = Currency::of(cell(Code));
        row.description = cell(Description);
        row.at = m_hints.times.read(cell(Date), name(Date), ledgerZone);
        row.gross = amountIn(Gross, currency);
        row.fee = cell(Fee).isEmpty() ? Money{0, currency} : amountIn(Fee, currency);
        Category category = categoryOf(row.category, row.movement, row.description);
        if (row.category.isEmpty() && category.type == "payment" && row.gross.minor < 0)
            category = {"refund", false, true};
        row.type = category.type;
        row.isReversal = category.isReversal;
        if (!isSigned && category.isOutflow)
            row.gross = -row.gross;
        // The payouts report has been seen with either sign, so there the category decides.
        if (row.type == "payout" && plainName(name(MovementId)) == "payoutid")
            row.gross.minor = row.isReversal ? qAbs(row.gross.minor) : -qAbs(row.gross.minor);
        // Events give a dispute in the currency that it was settled in.
        if (row.type != "dispute" && !cell(Charged).isEmpty() && !cell(ChargedCode).isEmpty() &&
            Currency::of(cell(ChargedCode)) != currency) {
            const Money charged = amountIn(Charged, Currency::of(cell(ChargedCode)));
            row.charged = (charged.minor < 0) == (row.gross.minor < 0) ? charged : -charged;
        }
        if (source.kind == "stripe")
            nameAsStripeEventsDo(row);
        return row;
    }

    static void nameAsStripeEventsDo(ReportRow& row) {
        if (row.type == "refund" && (row.movement.startsWith("ch_") || row.movement.startsWith("py_")))
            row.charge = std::exchange(row.movement, {});
        else if (row.type == "payment" && !row.charge.isEmpty())
            row.movement = row.charge;
        else if (row.type != "payment" && row.type != "refund" && row.type != "payout" && !row.type.isEmpty() &&
                 row.id.startsWith("txn_"))
            row.movement = row.id;
    }

    QString m_path;
    FileHints m_hints;
    CsvLayout m_layout;
    QString m_title;
    QStringList m_plain;
    std::array<qsizetype, ProviderReport::roles.size()> m_places{};
    AmountReader m_amounts;
    std::map<Currency, qint64> m_turnover;
    qint64 m_line = 0;
    QByteArrayList m_cells;
};
} // namespace

ReportColumns reportColumnsOf(const QString& path, const FileHints& hints) {
    return ReportFile(path, hints).columns();
}

ProviderReport readProviderReport(const QString& path, const Source& source, FileHints hints,
                                  const Zone& ledgerZone, const Progress& progress) {
    return ReportFile(path, std::move(hints)).read(source, ledgerZone, progress);
}

} // namespace hl
