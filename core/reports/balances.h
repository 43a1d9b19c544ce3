#pragma once

#include "domain/json_text.h"
#include "domain/table.h"
#include "store/chain.h"
#include "store/summaries.h"

namespace hl {

// Every account that has an entry by then, by currency and then name. Debit balances are positive.
std::vector<Posting> balancesOf(Store& store, const Totals& totals);
inline std::vector<Posting> balancesAt(Store& store, const Moment& moment,
                                       Instant effectiveThrough = endOfTime) {
    return balancesOf(store, totalsAt(store, moment.tally.entries, effectiveThrough));
}

Row balanceRow(const Posting& balance);
// With a line of debit and credit totals after each currency.
Table balanceTable(const std::vector<Posting>& balances);
Json balanceJson(const std::vector<Posting>& balances, const Moment& moment, Instant effectiveThrough);

// The numbers of an account and all below it, in one currency. An empty name means every account.
std::vector<bool> accountsWithin(Store& store, const QString& name, std::optional<Currency> currency);
// `currency` may be empty if the account holds only one. Throws Refusal or BadInput.
Account accountNamed(Store& store, const QString& name, const QString& currency);
qint64 netOf(const Totals& totals, const std::vector<bool>& accounts);

QString describeReconstruction(const Span& span, const Zone& zone);
Json reconstructionJson(const Moment& moment);

// "Known at … · effective through … · entries up to 12", or that nothing was known yet.
QString describeMoment(const Moment& moment, Instant effectiveThrough, const Zone& zone);

} // namespace hl
