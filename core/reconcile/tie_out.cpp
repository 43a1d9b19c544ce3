#include "reconcile/tie_out.h"

#include "domain/text.h"
#include "reconcile/report_words.h"

#include <QRegularExpression>
#include <numeric>

namespace hl {

namespace {
enum GapStep : quint8 {
    NotBooked,
    NotReported,
    OtherAmounts,
    FeesNotBooked,
    OtherFees,
    Conversions,
    Timing,
    OutsideReport,
    StepCount
};
enum TiePart : quint8 { AtStart, Activity, Fees, Payouts, Closing, PartCount };
template <size_t Count>
using ByCurrency = std::map<Currency, std::array<qint64, Count>>;

GapStep stepFor(const Finding& finding) {
    if (finding.state == Finding::State::Converted && !finding.conversions.empty())
        return Timing;
    return std::array{NotBooked, NotReported, OtherAmounts, Conversions, Timing, OutsideReport}.at(
        size_t(finding.state));
}

TiePart partFor(const QByteArray& type) {
    static const std::map<QByteArray, TiePart> parts{
        {"fee", Fees}, {"payout", Payouts}, {openingMovement, AtStart}};
    const auto found = parts.find(type);
    return found != parts.end() ? found->second : Activity;
}

// Stripe's balance reports deduct an automatic payout when it arrives, and the ledger when it is sent.
bool isPayoutsInTransit(const Reconciliation& reconciliation, Money gap) {
    qint64 sum = 0;
    for (auto finding = reconciliation.findings.rbegin();
         finding != reconciliation.findings.rend() && sum < gap.minor; ++finding)
        for (const LedgerItem& item : finding->items)
            if (item.movement.type == "payout" && item.amount.currency == gap.currency && item.isInPeriod &&
                item.at > reconciliation.report->period.second - std::chrono::days(7))
                sum -= item.amount.minor;
    return reconciliation.source.kind == "stripe" && gap.minor > 0 && sum == gap.minor;
}

qint64 amountIn(const std::map<Currency, qint64>& amounts, Currency currency) {
    const auto found = amounts.find(currency);
    return found != amounts.end() ? found->second : 0;
}
} // namespace

std::map<Currency, qint64> ProviderBalances::parse(const QString& typed, const ProviderReport& report) {
    static const QRegularExpression code("[A-Za-z]{3}");
    const Currency first = report.rows.front().gross.currency;
    std::map<Currency, qint64> balances;
    for (const QString& part : typed.split(u';')) {
        if (part.trimmed().isEmpty())
            continue;
        const QString said = code.match(part).captured();
        if (said.isEmpty() &&
            std::ranges::any_of(report.rows, [&](const ReportRow& row) { return row.gross.currency != first; }))
            throw BadInput(fill(Text::tr("The report has several currencies. Say which %1 is in."),
                                shortened(part.trimmed())));
        const Money amount = AmountReader().read(part, said.isEmpty() ? first : Currency::of(said));
        if (!balances.emplace(amount.currency, amount.minor).second)
            throw BadInput(fill(Text::tr("A balance in %1 is given twice."), amount.currency.code()));
    }
    return balances;
}

std::vector<Column> gapColumns() {
    using enum Column::Kind;
    return {{Text::tr("Gap"), Prose}, {Text::tr("Currency"), Word}, {Text::tr("Amount"), Amount}};
}

std::vector<Column> tieOutColumns() {
    using enum Column::Kind;
    return {{Text::tr("Side"), Prose},      {Text::tr("Currency"), Word}, {Text::tr("Opening"), Amount},
            {Text::tr("Activity"), Amount}, {Text::tr("Fees"), Amount},   {Text::tr("Payouts"), Amount},
            {Text::tr("Closing"), Amount}};
}

Table gapTable(const Reconciliation& reconciliation) {
    ByCurrency<StepCount> steps;
    std::map<Currency, qint64> reported;
    for (const Finding& finding : reconciliation.findings) {
        GapStep feeStep = finding.fees.empty() ? FeesNotBooked : OtherFees;
        feeStep = reconciliation.report->hasFees ? feeStep : OutsideReport;
        for (const ReportRow* row : finding.rows) {
            steps[row->gross.currency].at(stepFor(finding)) += row->gross.minor;
            steps[row->gross.currency].at(feeStep) -= row->fee.minor;
        }
        for (const auto* items : {&finding.items, &finding.conversions, &finding.fees})
            for (const LedgerItem& item : *items)
                steps[item.amount.currency].at(items == &finding.fees ? feeStep : stepFor(finding)) -=
                    item.isInPeriod ? item.amount.minor : 0;
    }
    for (const ReportRow& row : reconciliation.report->rows)
        reported[row.gross.currency] += row.gross.minor - row.fee.minor;

    const std::array titles{Text::tr("Missing in the ledger"),
                            Text::tr("Missing in the report"),
                            Text::tr("Amounts that differ"),
                            Text::tr("Fees not booked"),
                            Text::tr("Fees that differ"),
                            Text::tr("Conversions not booked"),
                            Text::tr("Dated outside the period in the ledger"),
                            Text::tr("Not in this kind of report")};
    Table table{gapColumns(), {}};
    for (const auto& [currency, amounts] : steps) {
        const auto add = [&, unit = currency](const Cell& title, qint64 minor) {
            table.rows.push_back({0, {title, unit.code(), Money{minor, unit}}});
        };
        const qint64 moved =
            amountIn(reconciliation.closing, currency) - amountIn(reconciliation.opening, currency);
        add(Text::tr("The ledger's balance moved by"), moved);
        for (size_t step = 0; step < StepCount; ++step)
            if (amounts.at(step) != 0)
                add("    " + titles.at(step), amounts.at(step));
        add(Text::tr("The report's balance moved by"), reported[currency]);
        const qint64 rest = reported[currency] - std::reduce(amounts.begin(), amounts.end(), moved);
        add(Badge{Text::tr("Unexplained"), rest == 0 ? Tone::Good : Tone::Bad}, rest);
    }
    return table;
}

TieOut tieOut(const Reconciliation& reconciliation, const ProviderBalances& stated) {
    ByCurrency<PartCount> ledger;
    ByCurrency<PartCount> provider;
    for (const auto* balances : {&reconciliation.closing, &stated.opening, &stated.closing})
        for (const auto& [currency, amount] : *balances)
            provider.try_emplace(currency);
    for (const Finding& finding : reconciliation.findings) {
        for (const ReportRow* row : finding.rows) {
            provider[row->gross.currency].at(partFor(row->type.isEmpty() && !finding.items.empty()
                                                         ? finding.items.front().movement.type
                                                         : row->type)) += row->gross.minor;
            provider[row->gross.currency][Fees] -= row->fee.minor;
        }
        for (const auto* items : {&finding.items, &finding.conversions, &finding.fees})
            for (const LedgerItem& item : *items) {
                const qint64 minor = item.isInPeriod ? item.amount.minor : 0;
                // What this kind of report leaves out is taken from the ledger.
                const bool isLeftOut = finding.state == Finding::State::NotCovered ||
                                       (items == &finding.fees && !reconciliation.report->hasFees);
                const TiePart part =
                    item.correctsEarlierPeriod && isLeftOut ? AtStart : partFor(item.movement.type);
                ledger[item.amount.currency].at(part) += minor;
                provider[item.amount.currency].at(part) += isLeftOut ? minor : 0;
            }
    }

    TieOut result{{tieOutColumns(), {}}};
    for (auto& [currency, theirs] : provider) {
        auto& ours = ledger[currency];
        ours[AtStart] += amountIn(reconciliation.opening, currency);
        ours[Closing] = amountIn(reconciliation.closing, currency);
        theirs[AtStart] = stated.opening.contains(currency) ? stated.opening.at(currency) : ours[AtStart];
        theirs[Closing] = std::reduce(theirs.begin(), theirs.end());
        const auto add = [&, unit = currency](const Cell& side, const std::array<qint64, PartCount>& parts,
                                              bool onlyClosing = false) {
            Row row{0, {side, unit.code()}};
            for (size_t part = 0; part < PartCount; ++part)
                row.cells.push_back(
                    onlyClosing && part != Closing
                        ? Cell()
                        : Money{part == Fees || part == Payouts ? -parts.at(part) : parts.at(part), unit});
            result.table.rows.push_back(std::move(row));
        };
        const auto verdict = [&](const QString& title, qint64 gap) {
            result.agrees = result.agrees && gap == 0;
            return Badge{title, gap == 0 ? Tone::Good : Tone::Caution};
        };
        std::array<qint64, PartCount> gap{};
        std::ranges::transform(theirs, ours, gap.begin(), std::minus());
        add(Text::tr("Ledger"), ours);
        add(Text::tr("Report"), theirs);
        add(verdict(Text::tr("Report − ledger"), gap[Closing]), gap);
        if (const auto closing = stated.closing.find(currency); closing != stated.closing.end()) {
            add(Text::tr("Provider's closing"), {0, 0, 0, 0, closing->second}, true);
            qint64 rest = closing->second - ours[Closing];
            if (isPayoutsInTransit(reconciliation, {rest, currency}))
                add(Text::tr("Less payouts in transit"), {0, 0, 0, 0, -std::exchange(rest, 0)}, true);
            add(verdict(Text::tr("Provider − ledger"), rest), {0, 0, 0, 0, rest}, true);
            result.meetsTypedClosing = result.meetsTypedClosing && rest == 0;
        }
    }
    result.verdict = stated.closing.empty()
                         ? Text::tr("The ledger agrees with the report. Give the provider's closing balance to "
                                    "finish the tie-out.")
                         : Text::tr("Opening + activity − fees − payouts = the provider's closing balance.");
    if (!result.agrees)
        result.verdict = Text::tr("The ledger does not tie out yet.");
    if (reconciliation.report->coverage == ProviderReport::Coverage::AllButPayouts)
        result.verdict += Text::tr(" This report has no payouts, so those are the ledger's own.");
    return result;
}

} // namespace hl
