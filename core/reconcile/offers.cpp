#include "reconcile/offers.h"

#include "domain/digest.h"
#include "domain/text.h"
#include "ledger/manual.h"
#include "ledger/reported.h"
#include "senders/accounts.h"
#include "store/closes.h"

namespace hl {

namespace {
class OfferWriter {
public:
    explicit OfferWriter(const Reconciliation& reconciliation) : m_of(&reconciliation) {}

    void addOpening(Money amount) {
        const Instant at = m_of->report->period.first - Duration(1);
        add(Offer::Kind::Opening, amount, {0, openingMovement, "opening " + amount.currency.code().toLatin1()},
            at, "Opening balance", against("Equity:Opening", amount));
    }

    void addMissing(const Finding& finding) {
        const ReportRow& row = *finding.rows.front();
        if (finding.undoes != 0) {
            offers.push_back({Offer::Kind::Missing,
                              row.gross,
                              {.effectiveAt = row.at,
                               .reason = fill("%1 in the report %2", row.category, m_of->report->name),
                               .voids = finding.undoes}});
            return;
        }
        // In the currency that its webhook will give.
        const Money amount = row.charged.value_or(row.gross);
        const QByteArray type = row.type.isEmpty() ? "payment" : row.type;
        const QByteArray id = row.movement.isEmpty() ? row.charge + '/' + row.id : row.movement;
        QString word = QString(row.category.isEmpty() ? asText(type) : row.category).replace(u'_', u' ');
        word.front() = word.front().toUpper();
        add(Offer::Kind::Missing, row.gross, {0, type, id}, row.at,
            row.description.isEmpty() ? fill("%1 %2", word, id) : row.description,
            type == otherMovement ? against("Assets:Suspense", amount)
                                  : standard(type, type == "payment" ? amount : -amount));
        if (type == "refund" && m_of->source.kind == "stripe")
            offers.back().chargeSubject =
                row.charge.isEmpty() ? 0 : subjectFor(m_of->source.name, row.charge, m_of->isTest);
    }

    void addFees(const Finding& finding) {
        for (qint64 number = 0; const ReportRow* row : finding.rows)
            if (++number; row->fee.minor != 0)
                add(Offer::Kind::Fees, row->fee, {0, "fee", partName(finding, *row, number)}, row->at,
                    fill("Fee for %1", shortened(finding.id, 100)), standard("fee", row->fee));
    }

    void addConversion(const Finding& finding) {
        const Money from = finding.booked().value_or(Money());
        const Money to = finding.reported().value_or(Money());
        std::vector<Posting> postings = against("Equity:Conversion", to);
        std::ranges::move(against("Equity:Conversion", -from), std::back_inserter(postings));
        add(Offer::Kind::Conversions, to, {0, conversionMovement, partName(finding, *finding.rows.front(), 1)},
            finding.at(),
            fill("%1 settled as %2 (%3)", from.withCode(), to.withCode(), shortened(finding.id, 100)),
            postings);
    }

    std::vector<Offer> offers;

private:
    static QByteArray partName(const Finding& finding, const ReportRow& row, qint64 number) {
        const bool hasOwnId = row.id != finding.id && row.id.startsWith("txn_");
        return finding.id + '/' +
               (hasOwnId ? row.id : "report" + QByteArray::number(row.isReversal ? -number : number));
    }

    [[nodiscard]] std::vector<Posting> inOwnNames(const Flow& flow) const {
        return Flow{m_of->source.renamed(flow.debit), m_of->source.renamed(flow.credit), flow.amount}
            .postings();
    }
    [[nodiscard]] std::vector<Posting> standard(const QByteArray& type, Money amount) const {
        return inOwnNames(standardFlow(type, m_of->source.name, amount, m_of->isTest).value_or(Flow()));
    }
    // Raises the provider's balance by `amount`.
    [[nodiscard]] std::vector<Posting> against(const QString& account, Money amount) const {
        const QString prefix = m_of->isTest ? "Test:" : "";
        const Flow flow{
            prefix + "Assets:" + m_of->source.name, prefix + account, {qAbs(amount.minor), amount.currency}};
        return inOwnNames(amount.minor < 0 ? flow.swapped() : flow);
    }

    void add(Offer::Kind kind, Money amount, const Movement& movement, Instant at, const QString& description,
             std::vector<Posting> postings) {
        offers.push_back({kind,
                          amount,
                          {.effectiveAt = at,
                           .description = description,
                           .postings = std::move(postings),
                           .source = m_of->source.name,
                           .movement = movement,
                           .reason = fill("From the report %1", m_of->report->name)}});
    }

    const Reconciliation* m_of;
};

bool takeOffer(Transaction& transaction, Offer offer, const QString& person) {
    if (offer.entry.voids != 0)
        return voidEntry(transaction, offer.entry.voids, {person, offer.entry.reason, offer.entry.effectiveAt})
            .isNew;
    offer.entry.person = person;
    return bookFromReport(transaction, offer.entry, offer.chargeSubject) != 0;
}
} // namespace

std::vector<Offer> offersFor(const Reconciliation& reconciliation, const ProviderBalances& stated) {
    OfferWriter writer(reconciliation);
    for (const auto& [currency, minor] : stated.opening)
        if (minor != 0 && !reconciliation.opening.contains(currency))
            writer.addOpening({minor, currency});
    std::vector<const Finding*> byTime;
    for (const Finding& finding : reconciliation.findings)
        byTime.push_back(&finding);
    std::ranges::stable_sort(byTime, {}, &Finding::at);
    for (const Finding* finding : byTime) {
        if (finding->mayBook)
            writer.addMissing(*finding);
        if (finding->hasUnbookedFee())
            writer.addFees(*finding);
        if (finding->state == Finding::State::Converted && finding->conversions.empty() &&
            finding->reported().value_or(Money()).minor != 0)
            writer.addConversion(*finding);
    }
    return std::move(writer.offers);
}

QStringList describeOffers(const std::vector<Offer>& offers) {
    const std::array names{Text::tr("Opening balances"), Text::tr("Missing items"), Text::tr("Fees"),
                           Text::tr("Conversions")};
    std::array<std::map<Currency, qint64>, names.size()> sums;
    for (const Offer& offer : offers)
        sums.at(size_t(offer.kind))[offer.amount.currency] += offer.amount.minor;
    QStringList lines;
    for (size_t kind = 0; kind < names.size(); ++kind) {
        QStringList amounts;
        for (const auto& [currency, minor] : sums.at(kind))
            amounts << Money{minor, currency}.withCode();
        const qint64 count = std::ranges::count(offers, Offer::Kind(kind), &Offer::kind);
        lines << (count == 0 ? QString()
                             : fill("%1: %2 (%3)", names.at(kind), grouped(count), amounts.join(", ")));
    }
    return lines;
}

QString BookedOffers::summary() const {
    const QString booked = fill(Text::tr("Entries booked from the report: %1."), grouped(entries));
    return inClosedPeriod == 0
               ? booked
               : fill(Text::tr("%1 Not booked, since their period is closed: %2. Reopen it to book them."),
                      booked, grouped(inClosedPeriod));
}

BookedOffers bookOffers(Transaction& transaction, const Source& source,
                        const std::shared_ptr<const ProviderReport>& report, const ProviderBalances& stated,
                        const std::set<Offer::Kind>& kinds, const QString& person) {
    checkPerson(person);
    BookedOffers booked;
    // A missing payment must be there before its conversion or its failure can be booked.
    for (bool mayLeadToMore = true; std::exchange(mayLeadToMore, false);) {
        transaction.summarise();
        booked.inClosedPeriod = 0;
        const Reconciliation found = reconcile(transaction.store(), source, report, {transaction.head()});
        for (const Finding& finding : found.findings)
            if (finding.state == Finding::State::Matched && finding.items.size() == 1 &&
                finding.items.front().movement.id.isEmpty() && !finding.rows.front()->movement.isEmpty())
                nameHandEntry(transaction, source.name, {0, otherMovement, finding.rows.front()->movement},
                              finding.items.front().entry);
        for (const Offer& offer : offersFor(found, stated)) {
            if (!kinds.contains(offer.kind))
                continue;
            if (offer.entry.effectiveAt <= closedThrough(transaction)) {
                ++booked.inClosedPeriod;
            } else if (takeOffer(transaction, offer, person)) {
                ++booked.entries;
                mayLeadToMore = mayLeadToMore || offer.kind == Offer::Kind::Missing;
            }
        }
    }
    transaction.seal();
    return booked;
}

} // namespace hl
