#include "cli/output.h"
#include "evidence/export.h"
#include "ledger/closing.h"
#include "reports/balances.h"

namespace hl::cli {

namespace {
ReportRequest requestFrom(const Arguments& arguments, Store& store, const ReportKind& kind) {
    const Zone& zone = store.zone();
    ReportRequest request;
    if (arguments.has("month"))
        std::tie(request.from, request.through) = monthNamed(arguments.text("month"), zone);
    request.through = arguments.time(store, "effective-through").value_or(request.through);
    request.isNet = arguments.has("net");
    if (arguments.has("from") && &kind == &reportNamed("changes"))
        request.since = arguments.moment(store, "from");
    else if (const auto day = arguments.time(store, "from"))
        request.from = zone.startOf(zone.date(*day));
    if (&kind == &reportNamed("statement"))
        request.account = accountNamed(store, arguments.required("account"), arguments.text("currency"));
    else if (arguments.has("account") || arguments.has("currency"))
        throw BadInput(Text::tr("--account and --currency are for the statement report."));
    return request;
}

QList<QCommandLineOption> requestOptions() {
    return {knownAtOption(),
            effectiveThroughOption(),
            {"from", Text::tr("The period's first day. For changes, the earlier known-at time."), "DATE"},
            {"month", Text::tr("The period as a month: 2026-12."), "MONTH"},
            {"net", Text::tr("Leave out each entry and its void, where both are in the period.")},
            {"account", Text::tr("For a statement."), "NAME"},
            {"currency", Text::tr("For a statement of an account that holds several."), "CODE"}};
}

ExitStatus reportCommand(const Arguments& arguments) {
    const ReportKind& kind = reportNamed(arguments.positional(1));
    Store store(arguments.file(), Access::Read);
    ReportRequest request = requestFrom(arguments, store, kind);
    request.moment = arguments.moment(store);
    const Document document = documentOf(store, kind, request);
    if (arguments.has("json")) {
        document.forEachRow([&](const Row& row) { sayJson(rowJson(kind.columns, row)); });
        return Fine;
    }
    say(fill("%1. %2", kind.title, kind.purpose));
    say(describeMoment(request.moment, request.through, store.zone()));
    say();
    std::vector<Column> columns = kind.columns;
    std::erase_if(columns, [](const Column& column) { return column.use == Column::Use::Detail; });
    TablePrinter printer(columns, store.zone());
    std::vector<Row> page;
    const Facts facts = document.read([&](const Row& row) {
        page.push_back(row);
        if (page.size() == 2000)
            printer.print(std::exchange(page, {}));
    });
    printer.print(page);
    say();
    for (const auto& [label, value] : std::span(facts).subspan(factsAbout(store, {}, request).size()))
        say(label + ": " + value);
    return Fine;
}

ExitStatus exportCommand(const Arguments& arguments) {
    const auto format = named<ExportFormat>(arguments.required("format").toLower().toUtf8());
    const ReportKind& kind = reportNamed(arguments.text("report"));
    const QString out = arguments.required("out");
    Store store(arguments.file(), Access::Read);
    ReportRequest request = requestFrom(arguments, store, kind);
    request.moment = settledMoment(store, arguments.knownAt(store), true);
    const Facts facts = exportReport(store, kind, request, format, out);
    say(format == ExportFormat::Csv ? fill(Text::tr("Saved %1, and these facts in %2."), out, besideCsv(out))
                                    : fill(Text::tr("Saved %1."), out));
    for (const auto& [label, value] : facts)
        say(label + ": " + value);
    return Fine;
}
} // namespace

Commands reportCommands() {
    const QString names = fill(Text::tr("The reports are: %1."), reportNames().join(", "));
    return {{"report", "FILE NAME", Text::tr("Show a month-end report"), names,
             requestOptions() << jsonOption(), reportCommand},
            {"export", "FILE", Text::tr("Save a report, or an evidence pack for the auditor"), names,
             QList<QCommandLineOption>{
                 {"format", Text::tr("csv, xlsx, pdf, hledger (the journal) or evidence (a folder). Required."),
                  "FORMAT"},
                 {"out", Text::tr("Where to save it. Required."), "PATH"},
                 {"report", Text::tr("Which report. Default: journal."), "NAME", "journal"}} +
                 requestOptions(),
             exportCommand, true}};
}

} // namespace hl::cli
