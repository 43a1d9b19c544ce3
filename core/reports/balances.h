#pragma once

#include "domain/json_text.h"
#include "reports/table.h"
#include "store/chain.h"
#include "store/summaries.h"

namespace hl {

// Every account that has an entry by then, by currency and then name. Debit balances are positive.
std::vector<Posting> balancesOf(Store& store, const Totals& totals);
inline std::vector<Posting> balancesAt(Store& store, const Moment& moment,
                                       Instant effectiveThrough = endOfTime) {
    return balancesOf(store, totalsAt(store, moment.tally.entries, effectiveThrough));
}

// With a line of debit and credit totals after each currency.
Table balanceTable(const std::vector<Posting>& balances);
Json balanceJson(const std::vector<Posting>& balances, const Moment& moment, Instant effectiveThrough);

// The numbers of an account and all below it, in one currency. An empty name means every account.
std::vector<bool> accountsWithin(Store& store, const QString& name, std::optional<Currency> currency);
qint64 netOf(const Totals& totals, const std::vector<bool>& accounts);

QString describeReconstruction(const Span& span, const Zone& zone);
Json reconstructionJson(const Moment& moment);

// "Known at … · effective through … · entries up to 12", or that nothing was known yet.
QString describeMoment(const Moment& moment, Instant effectiveThrough, const Zone& zone);

} // namespace hl
