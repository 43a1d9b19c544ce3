#include "cli/file_options.h"
#include "cli/output.h"
#include "evidence/export.h"
#include "ledger/closing.h"
#include "ledger/ledger.h"
#include "ledger/setup.h"
#include "reconcile/findings_report.h"
#include "reconcile/offers.h"

#include <QFileInfo>

namespace hl::cli {

namespace {
std::set<Offer::Kind> kindsToBook(const Arguments& arguments) {
    std::set<Offer::Kind> kinds;
    for (const QString& word : arguments.texts("book")
                                   .join(u',')
                                   .replace("all", "opening,missing,fees,conversions")
                                   .split(u',', Qt::SkipEmptyParts))
        kinds.insert(named<Offer::Kind>(word.trimmed().toUtf8()));
    return kinds;
}

void sayReconciliation(const Arguments& arguments, const Reconciliation& result, const ProviderBalances& stated,
                       const Zone& zone) {
    say(describeReconciliation(result));
    say(summariseFindings(result));
    Table findings{findingColumns(), {}};
    for (const Finding& finding : result.findings)
        if (finding.state < Finding::State::Matched || finding.hasOtherFee || arguments.has("all"))
            findings.rows.push_back(findingRow(finding));
    for (const Table& table : {findings, gapTable(result), tieOut(result, stated).table}) {
        if (!table.rows.empty())
            say();
        sayTable(table, zone);
    }
    say(tieOut(result, stated).verdict);
    for (int kind = 0; const QString& offers : describeOffers(offersFor(result, stated)))
        if (++kind; !offers.isEmpty())
            say(fill(Text::tr("%1. To book: --book %2"), offers, nameOf(Offer::Kind(kind - 1))));
}

ExitStatus reconcileCommand(const Arguments& arguments) {
    Store store(arguments.file(), Access::Read);
    const Source source = sourceNamed(store, arguments.required("source"));
    const auto report = std::make_shared<const ProviderReport>(readProviderReport(
        arguments.positional(1), source, fileHintsFrom(arguments, ProviderReport::roles), store.zone()));
    const ProviderBalances stated{ProviderBalances::parse(arguments.texts("opening").join(u';'), *report),
                                  ProviderBalances::parse(arguments.texts("closing").join(u';'), *report)};
    const QString out = arguments.text("out");
    const auto format = named<ExportFormat>(out.isEmpty() ? "csv" : QFileInfo(out).suffix().toLower().toUtf8());
    if (QFileInfo::exists(out) && QFileInfo(out) == QFileInfo(arguments.positional(1)))
        throw Refusal(Text::tr("--out names the report itself, which is not overwritten."));
    if (arguments.has("book") && arguments.has("known-at"))
        throw BadInput(Text::tr("--book changes the books as they are now, so it takes no --known-at."));

    BookedOffers booked;
    if (const std::set<Offer::Kind> kinds = kindsToBook(arguments); !kinds.empty()) {
        booked = Ledger(arguments.file()).write([&](Transaction& transaction) {
            return bookOffers(transaction, source, report, stated, kinds, arguments.text("by"));
        });
        warn(booked.summary());
    }
    const Reconciliation result = reconcile(
        store, source, report,
        out.isEmpty() ? arguments.moment(store) : settledMoment(store, arguments.knownAt(store), true));
    if (!arguments.has("known-at") && isWritableLedger(arguments.file()))
        Ledger(arguments.file()).write([&](Transaction& transaction) {
            appendReconciliation(transaction, recordOf(result, stated, arguments.text("by")));
        });
    if (!out.isEmpty())
        exportDocument(reconciliationDocument(store, result, stated), format, out);

    if (arguments.has("json")) {
        std::vector<Json::Field> fields = reconciliationFields(result, stated);
        fields.emplace_back("booked", booked.entries);
        sayJson(Json::object(fields));
    } else {
        sayReconciliation(arguments, result, stated, store.zone());
    }
    return result.differences() + booked.inClosedPeriod == 0 && tieOut(result, stated).meetsTypedClosing
               ? Fine
               : FoundSomething;
}
} // namespace

Commands reconcileCommands() {
    return {
        {"reconcile", "FILE REPORT", Text::tr("Compare the books with a provider's report"),
         Text::tr("REPORT is Stripe's itemized or balance-history export, or any CSV with id, amount, currency "
                  "and date."),
         QList<QCommandLineOption>{
             {"source", Text::tr("The source that the report is from. Required."), "NAME"},
             {"opening",
              Text::tr("The provider's balance before the first day, as in \"500.00 EUR\". Repeat it."),
              "AMOUNT"},
             {"closing", Text::tr("The provider's balance after the last day, to tie out to. Repeat it."),
              "AMOUNT"},
             {"book",
              Text::tr("Book these from the report, once: all, or any of fees,missing,conversions,opening."),
              "WHAT"},
             {"out", Text::tr("Also save the result as a .csv, .xlsx or .pdf file."), "PATH"},
             {"all", Text::tr("List the matched rows too.")},
             byOption(),
             knownAtOption(),
             jsonOption()} +
             fileHintOptions("amount=Betrag"),
         reconcileCommand, true}};
}

} // namespace hl::cli
