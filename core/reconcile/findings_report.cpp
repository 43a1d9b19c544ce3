#include "reconcile/findings_report.h"

#include "evidence/export.h"

namespace hl {

namespace {
Cell cellOf(const std::optional<Money>& amount) {
    return amount ? Cell(*amount) : Cell();
}

Json findingJson(const Finding& finding) {
    const auto amount = [](const std::optional<Money>& money) { return money ? Json(*money) : Json(nullptr); };
    const auto code = [](const std::optional<Money>& money) {
        return money ? Json(money->currency.code()) : Json(nullptr);
    };
    return Json::object(
        {{"id", finding.id},
         {"at", finding.at()},
         {"report_amount", amount(finding.reported())},
         {"report_currency", code(finding.reported())},
         {"ledger_amount", amount(finding.booked())},
         {"ledger_currency", code(finding.booked())},
         {"fee", amount(finding.reported(&ReportRow::fee))},
         {"entries", Json::array(finding.items, [](const LedgerItem& item) { return item.entry; })},
         {"note", Json::orNull(finding.note)}});
}

// One fact for each row of a small table whose first two cells are a name and a currency.
void addAsFacts(const QString& label, const Table& table, const Zone& zone, Facts& facts) {
    for (const Row& row : table.rows) {
        QStringList figures;
        for (size_t column = 2; column < row.cells.size(); ++column)
            if (const QString text = displayText(row.cells[column], zone); !text.isEmpty())
                figures << (row.cells.size() > 3 ? table.columns[column].title + u' ' + text : text);
        facts.emplace_back(fill("%1, %2", label, displayText(row.cells[1], zone)),
                           displayText(row.cells[0], zone).trimmed() + ": " + figures.join(" · "));
    }
}
} // namespace

Badge findingBadge(Finding::State state) {
    return std::array<Badge, 6>{{{Text::tr("missing in ledger"), Tone::Caution},
                                 {Text::tr("missing in report"), Tone::Bad},
                                 {Text::tr("amount differs"), Tone::Conflict},
                                 {Text::tr("converted"), Tone::Repeat},
                                 {Text::tr("matched"), Tone::Good},
                                 {Text::tr("not covered"), Tone::Quiet}}}
        .at(size_t(state));
}

std::vector<Column> findingColumns() {
    using enum Column::Kind;
    return {{Text::tr("Result"), Status}, {Text::tr("Id"), Name},       {Text::tr("Date"), Time},
            {Text::tr("Type"), Word},     {Text::tr("Report"), Amount}, {Text::tr("Currency"), Word},
            {Text::tr("Fee"), Amount},    {Text::tr("Ledger"), Amount}, {Text::tr("Booked in"), Word},
            {Text::tr("Entry"), Number},  {Text::tr("Note"), Prose}};
}

Row findingRow(const Finding& finding) {
    const ReportRow* row = finding.rows.empty() ? nullptr : finding.rows.front();
    const LedgerItem* item = finding.items.empty() ? nullptr : &finding.items.front();
    const std::optional<Money> reported = finding.reported();
    const std::optional<Money> booked = finding.booked();
    const Currency currency = reported.value_or(booked.value_or(Money())).currency;
    QString type = item != nullptr ? asText(item->movement.type) : QString();
    QString note = item != nullptr ? item->description : QString();
    if (row != nullptr) {
        type = row->category.isEmpty() ? type : row->category;
        note = row->description.isEmpty() ? note : row->description;
    }
    return {item != nullptr ? item->entry : 0,
            {findingBadge(finding.state), asText(finding.id), finding.at(), type, cellOf(reported),
             currency.code(), blankIfZero(finding.reported(&ReportRow::fee).value_or(Money())), cellOf(booked),
             booked && booked->currency != currency ? booked->currency.code() : QString(),
             item != nullptr ? item->entry : Cell(), finding.note.isEmpty() ? note : finding.note}};
}

QString describeReconciliation(const Reconciliation& reconciliation) {
    const ProviderReport& report = *reconciliation.report;
    return fill(reconciliation.isTest ? Text::tr("%1 (test money) against %2, %3 to %4 (%5)")
                                      : Text::tr("%1 against %2, %3 to %4 (%5)"),
                reconciliation.source.name, report.name, report.zone.formatDay(report.period.first),
                report.zone.formatDay(report.period.second), report.zone.name());
}

QString summariseFindings(const Reconciliation& reconciliation) {
    using enum Finding::State;
    const auto count = [&](Finding::State state) { return grouped(reconciliation.count(state)); };
    return fill(Text::tr("Matched %1 (%2 settled in another currency), missing in the ledger %3, missing in "
                         "the report %4, amount differs %5. Fees not booked as reported: %6."),
                grouped(reconciliation.matched()), count(Converted), count(MissingInLedger),
                count(MissingInReport), count(AmountDiffers), grouped(reconciliation.unbookedFees()));
}

std::vector<Json::Field> reconciliationFields(const Reconciliation& reconciliation,
                                              const ProviderBalances& stated) {
    const auto list = [&](Finding::State state) {
        std::vector<Json> found;
        for (const Finding& finding : reconciliation.findings)
            if (finding.state == state)
                found.push_back(findingJson(finding));
        return Json::array(found);
    };
    const auto rowsOf = [](const Table& table) {
        return Json::array(table.rows, [&](const Row& row) { return rowJson(table.columns, row); });
    };
    using enum Finding::State;
    return {{"matched", reconciliation.matched()},
            {"missing_in_ledger", list(MissingInLedger)},
            {"missing_in_report", list(MissingInReport)},
            {"amount_differs", list(AmountDiffers)},
            {"converted", list(Converted)},
            {"unbooked_fees", reconciliation.unbookedFees()},
            {"from", reconciliation.report->period.first},
            {"through", reconciliation.report->period.second},
            {"has_payouts", reconciliation.report->hasPayouts()},
            {"gap", rowsOf(gapTable(reconciliation))},
            {"tie_out", rowsOf(tieOut(reconciliation, stated).table)}};
}

Document reconciliationDocument(Store& store, const Reconciliation& reconciliation,
                                const ProviderBalances& stated) {
    const QString title = Text::tr("Reconciliation");
    const ProviderReport& report = *reconciliation.report;
    Facts facts = factsAbout(store, title, {reconciliation.moment, report.period.first, report.period.second});
    facts.insert(facts.end(), {{Text::tr("Compared"), describeReconciliation(reconciliation)},
                               {Text::tr("Report's SHA-256"), asText(report.digest.toHex())},
                               {Text::tr("Result"), summariseFindings(reconciliation)}});
    addAsFacts(Text::tr("Gap"), gapTable(reconciliation), store.zone(), facts);
    addAsFacts(Text::tr("Tie-out"), tieOut(reconciliation, stated).table, store.zone(), facts);
    return {title,
            facts,
            store.zone(),
            findingColumns(),
            std::ssize(reconciliation.findings),
            [&](const Document::TakeRow& take) {
                for (const Finding& finding : reconciliation.findings)
                    take(findingRow(finding));
            }};
}

ReconciliationRecord recordOf(const Reconciliation& reconciliation, const ProviderBalances& stated,
                              const QString& person) {
    const ProviderReport& report = *reconciliation.report;
    QStringList closing;
    for (const auto& [currency, minor] : stated.closing)
        closing << Money{minor, currency}.withCode();
    return {reconciliation.source.name,
            report.period,
            report.name,
            report.digest.toHex(),
            reconciliation.matched(),
            reconciliation.differences(),
            reconciliation.unbookedFees(),
            report.hasPayouts(),
            closing.join("; "),
            !closing.isEmpty() && tieOut(reconciliation, stated).meetsTypedClosing,
            person,
            {}};
}

} // namespace hl
