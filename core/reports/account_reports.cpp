#include "reports/balances.h"
#include "reports/catalogue.h"
#include "reports/changes.h"
#include "reports/statement.h"
#include "store/entries.h"

namespace hl {

namespace {
using enum Column::Kind;

Report trialBalance(Store& store, const ReportRequest& request, const Progress& /*progress*/) {
    std::vector<Row> rows;
    for (const Posting& balance : balancesAt(store, request.moment, request.through))
        rows.push_back(balanceRow(balance));
    return {Listing::of(std::move(rows)), {}};
}

Report rollForward(Store& store, const ReportRequest& request, const Progress& /*progress*/) {
    const Totals opening = totalsAt(store, request.lastEntry(), request.beforeStart());
    const Totals closing = totalsAt(store, request.lastEntry(), request.through);
    Totals leftOut(std::ssize(store.accounts.all()));
    IdList(entriesNettedOut(store, request)).forEachPage([&](Listing::Ids page) {
        for (const Entry& entry : readEntries(store, page, request.lastEntry()))
            for (const auto& [account, amount] : entry.postings)
                leftOut.add(
                    {.account = store.accounts.find({account, amount.currency}), .amount = amount.minor});
    });

    std::vector<Row> rows;
    for (const auto& [name, balance] : balancesOf(store, closing)) {
        const AccountId id = store.accounts.find({name, balance.currency});
        const auto moved = [&, currency = balance.currency](quint64 Sides::* side) {
            const auto minor = qint64(closing.of(id).*side - opening.of(id).*side - leftOut.of(id).*side);
            if (minor < 0)
                throw Refusal(fill(Text::tr("The total in %1 is too large to hold. Choose a shorter period."),
                                   currency.code()));
            return Money{minor, currency};
        };
        rows.push_back({0,
                        {name, balance.currency.code(), Money{opening.of(id).net(), balance.currency},
                         moved(&Sides::debits), moved(&Sides::credits), balance}});
    }
    return {Listing::of(std::move(rows)), {}};
}

Report accountStatement(Store& store, const ReportRequest& request, const Progress& progress) {
    if (request.account.name.isEmpty())
        throw BadInput(Text::tr("A statement needs an account."));
    const StatementSpan span{request.account, request.from, request.through};
    const EntryId last = request.lastEntry();
    const auto statement = std::make_shared<const Statement>(
        statementOf(store, span, last, progress, entriesNettedOut(store, request)));
    return {
        {IdList(std::ssize(statement->items)),
         [=](Store& reader, Listing::Ids numbers) { return statementRows(reader, *statement, numbers, last); }},
        {{Text::tr("Account"), request.account.name},
         {Text::tr("Opening balance"), statement->opening.withCode()},
         {Text::tr("Closing balance"), statementEnds(store, span, last).second.withCode()}}};
}

Report changesSince(Store& store, const ReportRequest& request, const Progress& /*progress*/) {
    const Moment since =
        request.since
            ? *request.since
            : momentAt(store, std::clamp(request.beforeStart(), Instant(), request.moment.knownAt), {});
    return {Listing::of(changesTable(changesBetween(store, since, request.moment, request.through)).rows),
            {{Text::tr("Before"), fill(Text::tr("As known at %1, after entry %2"),
                                       store.zone().format(since.knownAt), since.tally.entries)}}};
}
} // namespace

ReportKind trialBalanceReport() {
    return {"trial-balance",
            Text::tr("Trial balance"),
            Text::tr("Every balance at the period's end. Debits equal credits in each currency."),
            balanceTable({}).columns,
            Link::Kind::Account,
            trialBalance};
}

ReportKind rollForwardReport() {
    return {"roll-forward",
            Text::tr("Roll-forward"),
            Text::tr("Opening + debits − credits = closing."),
            {{Text::tr("Account"), Prose},
             {Text::tr("Currency"), Word},
             {Text::tr("Opening"), Amount},
             {Text::tr("Debits"), Amount},
             {Text::tr("Credits"), Amount},
             {Text::tr("Closing"), Amount}},
            Link::Kind::Account,
            rollForward};
}

ReportKind statementReport() {
    return {"statement",
            Text::tr("Account statement"),
            Text::tr("One account and all below it, with a running balance."),
            statementColumns(),
            Link::Kind::Entry,
            accountStatement};
}

ReportKind changesReport() {
    return {"changes",
            Text::tr("Changes"),
            Text::tr("What was recorded since the period began: new activity, late arrivals and voids."),
            changesTable({}).columns,
            Link::Kind::Account,
            changesSince};
}

} // namespace hl
