#include "evidence/export.h"

#include "evidence/pack.h"
#include "files/writers.h"
#include "reports/balances.h"
#include "store/closes.h"
#include "store/entries.h"
#include "store/saving.h"

#include <QFileInfo>

namespace hl {

namespace {
// One entry for all that came before the period, so that the balances are the ledger's own.
Entry openingEntry(Store& store, const Scope& scope) {
    Entry entry{.effectiveAt = scope.beforeStart(),
                .description = Text::tr("Opening balances"),
                .postings = balancesAt(store, scope.moment, scope.beforeStart())};
    std::erase_if(entry.postings, [](const Posting& posting) { return posting.amount.minor == 0; });
    return entry;
}

Facts writeHledger(QIODevice& out, Store& store, const Scope& scope, const Progress& progress) {
    Facts facts = factsAbout(store, Text::tr("Journal"), scope);
    out.write(factLines(facts, "; "));
    ControlTotals totals(
        {{Text::tr("Debit"), Column::Kind::Amount}, {Text::tr("Credit"), Column::Kind::Amount}});
    const auto write = [&](const Entry& entry) {
        out.write(hledgerTransaction(entry, store.zone()));
        for (const auto& [account, amount] : entry.postings)
            totals.add({0, {amount.minor > 0 ? amount : Cell(), amount.minor < 0 ? -amount : Cell()}});
    };
    if (const Entry opening = openingEntry(store, scope); !opening.postings.empty())
        write(opening);
    entriesIn(store, scope)
        .forEachPage(
            [&](Listing::Ids page) {
                std::ranges::for_each(readEntries(store, page, scope.lastEntry()), write);
            },
            progress);
    out.write('\n' + factLines(totals.facts(), "; "));
    std::ranges::move(totals.facts(), std::back_inserter(facts));
    return facts;
}
} // namespace

Facts factsAbout(Store& store, const QString& title, const Scope& scope) {
    const Zone& zone = store.zone();
    const Moment& moment = scope.moment;
    const auto both = [&](Instant at) { return fill("%1 (%2)", zone.format(at), toRfc3339(at)); };
    Facts facts{{Text::tr("Report"), title},
                {Text::tr("Ledger"), QFileInfo(store.path()).fileName()},
                {Text::tr("Known at"), both(moment.knownAt)}};
    if (moment.isProvisional)
        facts.emplace_back(
            Text::tr("Provisional"),
            Text::tr(
                "The ledger could not be written, so a record made at this very time could still be added."));
    if (moment.isBeforeBeginning)
        facts.emplace_back(Text::tr("Note"), Text::tr("Nothing was known yet: the ledger begins later."));
    if (scope.from != Instant::min())
        facts.emplace_back(Text::tr("Effective from"), both(scope.from));
    facts.insert(facts.end(),
                 {{Text::tr("Effective through"),
                   scope.through == endOfTime ? Text::tr("any date") : both(scope.through)},
                  {Text::tr("Zone"), zone.name()},
                  {Text::tr("Basis"),
                   scope.isNet ? Text::tr("Net of voided pairs within the period") : Text::tr("Gross")},
                  {Text::tr("Last entry"), asText(moment.tally.entries)},
                  {Text::tr("Position"), asText(moment.position)},
                  {Text::tr("Chain head"), asText(moment.hash.toHex())}});
    if (const Instant closed = closedThrough(readCloses(store), moment.position); closed != neverClosed)
        facts.emplace_back(Text::tr("Closed through"), zone.formatDay(closed));
    if (moment.reconstructed)
        facts.emplace_back(Text::tr("Note"), describeReconstruction(*moment.reconstructed, zone));
    return facts;
}

Document documentOf(Store& store, const ReportKind& kind, const ReportRequest& request,
                    const Progress& progress) {
    const Report report = makeReport(store, kind, request);
    Facts facts = factsAbout(store, kind.title, request);
    facts.insert(facts.end(), report.notes.begin(), report.notes.end());
    return {kind.title,
            facts,
            store.zone(),
            kind.columns,
            report.listing.ids.size(),
            [&store, listing = report.listing, progress](const Document::TakeRow& take) {
                listing.forEachPage(
                    store, [&](const std::vector<Row>& rows) { std::ranges::for_each(rows, take); }, progress);
            }};
}

Facts exportDocument(const Document& document, ExportFormat format, const QString& path) {
    if (format > ExportFormat::Pdf)
        throw BadInput(fill(Text::tr("%1 can be exported as csv, xlsx or pdf."), document.title));
    Facts facts;
    saveFile(path, [&](QIODevice& out) {
        facts = std::array{writeCsv, writeXlsx, writePdf}.at(size_t(format))(out, document);
        if (format == ExportFormat::Csv)
            saveFile(besideCsv(path), factLines(facts));
    });
    return facts;
}

Facts exportReport(Store& store, const ReportKind& kind, const ReportRequest& request, ExportFormat format,
                   const QString& path, const Progress& progress) {
    if (format == ExportFormat::Evidence)
        return writePack(store, request, path, progress);
    if (format != ExportFormat::Hledger || &kind != &reportNamed("journal"))
        return exportDocument(documentOf(store, kind, request, progress), format, path);
    Facts facts;
    saveFile(path, [&](QIODevice& out) { facts = writeHledger(out, store, request, progress); });
    return facts;
}

} // namespace hl
