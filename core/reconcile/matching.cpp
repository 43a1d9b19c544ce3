#include "reconcile/matching.h"

#include "domain/text.h"
#include "ledger/reported.h"

namespace hl {

using namespace std::chrono_literals;
using State = Finding::State;

namespace {
bool isOfType(const LedgerItem& item, const ReportRow& row) {
    const QByteArray& type = item.movement.type;
    if (type == conversionMovement || type == openingMovement)
        return false;
    const bool isStandard =
        type == "payment" || type == "refund" || type == "dispute" || type == "payout" || type == "fee";
    return !isStandard || row.type.isEmpty() || row.type == otherMovement || row.type == type;
}

// Ids decide first, then ids with other amounts, and only for what has no id, amounts and times.
class Matcher {
public:
    Matcher(LedgerSide& ledger, const ProviderReport& report, const Source& source)
        : m_ledger(&ledger), m_report(&report), m_isStripe(source.kind == "stripe") {}

    std::vector<Finding> run() {
        std::vector<const ReportRow*> rest;
        for (const ReportRow& row : m_report->rows)
            rest.push_back(&row);
        std::erase_if(rest, [this](const ReportRow* row) { return matchExactly(*row, false); });
        std::erase_if(rest, [this](const ReportRow* row) { return matchExactly(*row, true); });
        std::erase_if(rest, [this](const ReportRow* row) { return matchByName(*row); });
        indexExcesses();
        std::erase_if(rest, [this](const ReportRow* row) { return matchUncapturedPart(*row); });
        indexSpareItems();
        std::erase_if(rest, [this](const ReportRow* row) { return matchByLikeness(*row); });
        for (const ReportRow* row : rest)
            addMissing(*row);
        for (Finding& finding : m_findings) {
            attachExtras(finding);
            judge(finding);
        }
        for (Finding& finding : m_findings)
            attachFeeLike(finding);
        addUnreported();
        return std::move(m_findings);
    }

private:
    using Likeness = std::tuple<Currency, qint64, Instant>;

    [[nodiscard]] std::vector<LedgerItem*> spareItems(const ReportRow& row, const QByteArray& name) const {
        const bool isFamily = name == m_ledger->familyOf(row);
        std::vector<LedgerItem*> items = m_ledger->named(name);
        std::erase_if(items, [&](const LedgerItem* item) {
            const bool isAnotherRefund = isFamily && !row.movement.isEmpty() && !item->isFromRunningTotal;
            return item->isTaken || !isOfType(*item, row) || isAnotherRefund ||
                   ((isFamily || row.isReversal) && !item->isNearPeriod);
        });
        return items;
    }

    Finding& add(const ReportRow& row, std::span<LedgerItem* const> items) {
        Finding& finding =
            m_findings.emplace_back(Finding{.id = m_ledger->namesOf(row).value(0, row.id), .rows = {&row}});
        for (LedgerItem* item : items) {
            item->isTaken = true;
            finding.items.push_back(*item);
        }
        return finding;
    }

    bool matchExactly(const ReportRow& row, bool byFamily) {
        LedgerItem* best = nullptr;
        const auto distance = [&](const LedgerItem* item) {
            return std::pair(!item->isInPeriod, std::chrono::abs(item->at - row.at));
        };
        for (const QByteArray& name :
             byFamily ? QByteArrayList{m_ledger->familyOf(row)} : m_ledger->namesOf(row))
            for (LedgerItem* item : spareItems(row, name))
                if ((item->amount == row.gross || item->amount == row.charged) &&
                    (best == nullptr || distance(item) < distance(best)))
                    best = item;
        if (best == nullptr)
            return false;
        add(row, std::array{best});
        if (!byFamily && !row.isReversal)
            m_whole.insert(row.type + ' ' + m_findings.back().id, m_findings.size() - 1);
        return true;
    }

    bool matchByName(const ReportRow& row) {
        QByteArrayList names = m_ledger->namesOf(row);
        names << m_ledger->familyOf(row);
        for (const QByteArray& name : names) {
            const QByteArray key = row.type + ' ' + name;
            std::vector<LedgerItem*> items = spareItems(row, name);
            std::erase_if(items, [&](const LedgerItem* item) {
                return item->movement.type == "fee" && (item->movement.id != name || row.gross.minor > 0);
            });
            const auto isOtherWay = [&](const LedgerItem* item) {
                return item->amount.minor != 0 && (item->amount.minor < 0) != (row.gross.minor < 0);
            };
            if (row.type.isEmpty() && !std::ranges::all_of(items, isOtherWay))
                std::erase_if(items, isOtherWay);
            const auto joins = [&](const QHash<QByteArray, size_t>& findings, bool onlySameWay) {
                const auto found = findings.find(key);
                const Money first = found != findings.end() ? m_findings[*found].rows.front()->gross : Money();
                if (first.currency != row.gross.currency ||
                    (onlySameWay && (first.minor < 0) != (row.gross.minor < 0)))
                    return false;
                m_findings[*found].rows.push_back(&row);
                std::ranges::for_each(items, [&](LedgerItem* item) {
                    item->isTaken = true;
                    m_findings[*found].items.push_back(*item);
                });
                return true;
            };
            if (joins(m_partial, false) || (!row.isReversal && joins(m_whole, true)))
                return true;
            if (items.empty() || (row.isReversal && std::ranges::none_of(items, [](const LedgerItem* item) {
                                      return item->voids != 0;
                                  })))
                continue;
            add(row, items);
            m_partial.insert(key, m_findings.size() - 1);
            return true;
        }
        return false;
    }

    void indexExcesses() {
        for (const size_t index : m_partial) {
            const Finding& finding = m_findings[index];
            const Money reported = finding.reported().value_or(Money());
            const Money booked = finding.booked().value_or(Money());
            if (m_isStripe && finding.rows.front()->type == "payment" && reported.currency == booked.currency &&
                booked.minor > 0)
                m_excesses.emplace(std::pair(reported.currency, reported.minor - booked.minor), index);
        }
    }

    // Stripe may report a partly captured charge in full, and then the rest as a refund or a reversal.
    bool matchUncapturedPart(const ReportRow& row) {
        if (row.gross.minor >= 0 || (row.type != "refund" && (row.type != "payment" || !row.isReversal)))
            return false;
        for (auto [excess, end] = m_excesses.equal_range({row.gross.currency, -row.gross.minor}); excess != end;
             ++excess) {
            Finding& finding = m_findings[excess->second];
            if (row.charge.isEmpty() || row.charge == finding.id) {
                finding.rows.push_back(&row);
                finding.note =
                    Text::tr("Partly captured: the report gives the whole, and then takes back the rest.");
                m_excesses.erase(excess);
                return true;
            }
        }
        return false;
    }

    void indexSpareItems() {
        for (LedgerItem& item : m_ledger->items) {
            if (item.isTaken || !item.isNearPeriod || item.amount.minor == 0)
                continue;
            const Likeness likeness{item.amount.currency, item.amount.minor, item.at};
            if (item.movement.id.isEmpty() || item.isFromRunningTotal)
                m_unnamed.emplace(likeness, &item);
            else if (item.movement.type == "fee")
                m_fees.emplace(likeness, &item);
            else if (!item.hasReportId)
                m_named.emplace(likeness, &item);
            if (item.isFromRunningTotal)
                m_runningTotals.emplace(item.at, &item);
        }
    }

    // The spare item of the row's amount that is nearest to it in time, within a day.
    static auto nearestLike(std::multimap<Likeness, LedgerItem*>& spare, const ReportRow& row) {
        const Money amount = row.charged.value_or(row.gross);
        const auto after = spare.lower_bound({amount.currency, amount.minor, row.at});
        auto best = spare.end();
        Duration gap = 24h;
        for (const auto each : {after, after == spare.begin() ? spare.end() : std::prev(after)})
            if (each != spare.end() && each->second->amount == amount && isOfType(*each->second, row) &&
                std::chrono::abs(each->second->at - row.at) <= gap) {
                best = each;
                gap = std::chrono::abs(each->second->at - row.at);
            }
        return best;
    }

    bool matchByLikeness(const ReportRow& row) {
        const bool hasName =
            m_ledger->namesOf(row).value(0) != row.id || !row.movement.isEmpty() || !row.charge.isEmpty();
        for (auto* spare : {&m_unnamed, &m_named}) {
            const auto found = nearestLike(*spare, row);
            if (found == spare->end() || (spare == &m_named && hasName) ||
                (found->second->isFromRunningTotal && !row.charge.isEmpty()))
                continue;
            Finding& finding = add(row, std::array{found->second});
            finding.note = Text::tr("Matched by amount and time, since one side has no id.");
            if (spare == &m_named)
                finding.id = found->second->movement.id;
            spare->erase(found);
            return true;
        }
        return false;
    }

    // Empty if it can be.
    QString whyNotBookable(const ReportRow& row) {
        static const QByteArrayList stripePrefixes{"ch", "py", "re", "pyr", "po", "txn"};
        if (row.movement.isEmpty() && (row.type != "refund" || row.charge.isEmpty()))
            return Text::tr("The row has no movement id, so a late webhook would book it again. Export the "
                            "report with source_id.");
        if (m_isStripe && !row.movement.isEmpty() &&
            !stripePrefixes.contains(row.movement.left(row.movement.indexOf('_'))))
            return Text::tr("That is not the id of a charge, a refund or a payout.");
        if (row.type.isEmpty() && row.gross.minor < 0)
            return Text::tr("The report does not say whether this is a refund, a fee or a payout.");
        if (const auto like = nearestLike(m_named, row); !m_isStripe && like != m_named.end())
            return fill(Text::tr("It may be entry %1 under another id."), like->second->entry);
        for (auto total = m_runningTotals.lower_bound(row.at - 24h);
             total != m_runningTotals.end() && total->first <= row.at + 24h; ++total)
            if (row.type == "refund" && row.charge.isEmpty() && !total->second->isTaken)
                return fill(Text::tr("It may be part of entry %1. Export the report with charge_id."),
                            total->second->entry);
        return {};
    }

    void addMissing(const ReportRow& row) {
        Finding& finding = add(row, {});
        finding.state = row.gross.minor == 0 ? State::Matched : State::MissingInLedger;
        if (!row.isReversal) {
            finding.note = row.gross.minor == 0 ? QString() : whyNotBookable(row);
            finding.mayBook = finding.note.isEmpty() && row.gross.minor != 0;
            return;
        }
        for (const QByteArray& name : m_ledger->namesOf(row))
            for (const LedgerItem* item : m_ledger->named(name))
                if (item->amount == -row.gross && item->voidedBy == 0 && item->voids == 0 &&
                    isOfType(*item, row))
                    finding.undoes = item->entry;
        finding.mayBook = finding.undoes != 0;
        finding.note = finding.mayBook
                           ? fill(Text::tr("It undoes entry %1."), finding.undoes)
                           : Text::tr("It undoes something that the ledger does not hold at that amount.");
    }

    void attachExtras(Finding& finding) const {
        QByteArrayList names{finding.id};
        for (const ReportRow* row : finding.rows)
            names += m_ledger->namesOf(*row);
        for (const QByteArray& name : names)
            for (LedgerItem* item : m_ledger->named(name)) {
                const QByteArray& id = item->movement.id;
                const bool isFee = item->movement.type == "fee";
                const bool isOfAnotherRow = id.contains("/txn_") &&
                                            finding.rows.front()->id.startsWith("txn_") &&
                                            !names.contains(id.mid(id.lastIndexOf('/') + 1));
                if (item->isTaken || isOfAnotherRow || (!isFee && item->movement.type != conversionMovement))
                    continue;
                item->isTaken = true;
                (isFee ? finding.fees : finding.conversions).push_back(*item);
            }
    }

    // A fee that came as an event of its own, or was posted by hand, must not be offered again.
    void attachFeeLike(Finding& finding) {
        for (auto* spare : {&m_fees, &m_unnamed})
            while (finding.hasUnbookedFee()) {
                const auto found =
                    nearestLike(*spare, {.type = "fee",
                                         .at = finding.at(),
                                         .gross = -finding.reported(&ReportRow::fee).value_or(Money())});
                if (found == spare->end())
                    break;
                if (!std::exchange(found->second->isTaken, true))
                    finding.fees.push_back(*found->second);
                spare->erase(found);
            }
        if (m_report->hasFees && !finding.fees.empty() &&
            finding.bookedFee() != finding.reported(&ReportRow::fee)) {
            finding.hasOtherFee = true;
            finding.note =
                fill(Text::tr("The ledger has a fee of %1. %2"), finding.bookedFee().withCode(), finding.note)
                    .trimmed();
        }
    }

    static void judge(Finding& finding) {
        const std::optional<Money> booked = finding.booked();
        const std::optional<Money> reported = finding.reported();
        if (!booked || !reported)
            return;
        Money charged{0, booked->currency};
        for (const ReportRow* row : finding.rows)
            charged.minor +=
                row->charged && row->charged->currency == charged.currency ? row->charged->minor : 0;
        const bool saysCharged = finding.rows.front()->charged.has_value();
        if (booked->currency != reported->currency && booked->minor != 0 &&
            (!saysCharged || charged == booked)) {
            finding.state = State::Converted;
            finding.note = fill(Text::tr("Charged in %1 and settled in %2."), booked->currency.code(),
                                reported->currency.code());
        } else if (booked != reported && (booked->minor != 0 || reported->minor != 0)) {
            finding.state = State::AmountDiffers;
            if (const EntryId reversal = finding.items.front().voidedBy; reversal != 0 && booked->minor == 0)
                finding.note = fill(Text::tr("Voided by entry %1."), reversal);
            else if (saysCharged)
                finding.note =
                    fill(Text::tr("The customer was charged %1."), finding.rows.front()->charged->withCode());
            else if (finding.rows.size() > 1)
                finding.note = fill(Text::tr("The report lists it %1 times."), finding.rows.size());
        } else if (!std::ranges::all_of(finding.items, &LedgerItem::isInPeriod)) {
            finding.note = Text::tr("The ledger dates it outside the report's period.");
        }
    }

    void addUnreported() {
        for (const LedgerItem& item : m_ledger->items) {
            if (item.isTaken || !item.isInPeriod || item.amount.minor == 0)
                continue;
            const bool isPayout = item.movement.type == "payout";
            const bool isCovered = m_report->coverage == ProviderReport::Coverage::Everything ||
                                   (m_report->coverage == ProviderReport::Coverage::OnlyPayouts) == isPayout;
            const bool isOurOwn =
                item.movement.type == openingMovement || item.correctsEarlierPeriod ||
                (!m_report->hasFees && item.movement.type == "fee" && item.movement.subject == 0);
            Finding finding{isCovered && !isOurOwn ? State::MissingInReport : State::NotCovered,
                            item.movement.id,
                            {},
                            {item}};
            if (finding.id.isEmpty())
                finding.id = "entry " + QByteArray::number(item.entry);
            if (item.correctsEarlierPeriod)
                finding.note = Text::tr("A correction to an earlier period, counted in the opening balance.");
            else if (item.voidedBy != 0)
                finding.note = fill(Text::tr("Voided later, by entry %1."), item.voidedBy);
            m_findings.push_back(std::move(finding));
        }
    }

    LedgerSide* m_ledger;
    const ProviderReport* m_report;
    bool m_isStripe;
    std::vector<Finding> m_findings;
    QHash<QByteArray, size_t> m_whole;   // Findings by type and name, where the amounts agreed.
    QHash<QByteArray, size_t> m_partial; // Where more rows may yet make them agree.
    std::multimap<std::pair<Currency, qint64>, size_t>
        m_excesses; // Payments, by how much more the report gives.
    std::multimap<Likeness, LedgerItem*> m_unnamed;
    std::multimap<Likeness, LedgerItem*> m_named;
    std::multimap<Likeness, LedgerItem*> m_fees;
    std::multimap<Instant, const LedgerItem*> m_runningTotals;
};

} // namespace

std::vector<Finding> matchRows(LedgerSide& ledger, const ProviderReport& report, const Source& source) {
    return Matcher(ledger, report, source).run();
}

} // namespace hl
