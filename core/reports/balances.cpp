#include "reports/balances.h"

namespace hl {

std::vector<Posting> balancesOf(Store& store, const Totals& totals) {
    std::vector<Posting> balances;
    for (const AccountId id : totals.usedAccounts()) {
        const Account account = store.accounts.at(id);
        balances.push_back({account.name, {totals.of(id).net(), account.currency}});
    }
    std::ranges::sort(balances, [](const Posting& a, const Posting& b) {
        return std::tie(a.amount.currency, a.account) < std::tie(b.amount.currency, b.account);
    });
    return balances;
}

Row balanceRow(const Posting& balance) {
    const auto& [account, amount] = balance;
    return {0,
            {account, amount.currency.code(), amount.minor < 0 ? Cell() : amount,
             amount.minor < 0 ? -amount : Cell()}};
}

Table balanceTable(const std::vector<Posting>& balances) {
    using enum Column::Kind;
    Table table{{{Text::tr("Account"), Prose},
                 {Text::tr("Currency"), Word},
                 {Text::tr("Debit"), Amount},
                 {Text::tr("Credit"), Amount}},
                {}};
    qint64 debits = 0;
    qint64 credits = 0;
    for (size_t i = 0; i < balances.size(); ++i) {
        const Money amount = balances[i].amount;
        const bool isCredit = amount.minor < 0;
        (isCredit ? credits : debits) += qAbs(amount.minor);
        table.rows.push_back(balanceRow(balances[i]));
        if (i + 1 == balances.size() || balances[i + 1].amount.currency != amount.currency)
            table.rows.push_back(
                {0,
                 {Text::tr("Total"), amount.currency.code(), Money{std::exchange(debits, 0), amount.currency},
                  Money{std::exchange(credits, 0), amount.currency}}});
    }
    return table;
}

Json balanceJson(const std::vector<Posting>& balances, const Moment& moment, Instant effectiveThrough) {
    return Json::object({{"known_at", moment.knownAt},
                         {"effective_through", std::optional(effectiveThrough)},
                         {"last_entry", moment.tally.entries},
                         {"position", moment.position},
                         {"provisional", moment.isProvisional},
                         {"reconstructed", reconstructionJson(moment)},
                         {"head", Json::orNull(asText(moment.hash.toHex()))},
                         {"balances", Json::array(balances, postingJson)}});
}

std::vector<bool> accountsWithin(Store& store, const QString& name, std::optional<Currency> currency) {
    std::vector<bool> within{false};
    for (const Account& account : store.accounts.all())
        within.push_back((name.isEmpty() || isWithin(account.name, name)) &&
                         (!currency || currency == account.currency));
    return within;
}

Account accountNamed(Store& store, const QString& name, const QString& currency) {
    QStringList codes;
    for (const Account& account : store.accounts.all())
        if (isWithin(account.name, name) && !codes.contains(account.currency.code()))
            codes << account.currency.code();
    if (codes.isEmpty())
        throw Refusal(fill(Text::tr("There is no account %1."), shortened(name)));
    if (codes.size() > 1 && currency.isEmpty())
        throw BadInput(fill(Text::tr("%1 holds %2. Choose one with --currency."), name, codes.join(", ")));
    return {name, Currency::of(currency.isEmpty() ? codes.front() : currency)};
}

qint64 netOf(const Totals& totals, const std::vector<bool>& accounts) {
    quint64 net = 0;
    for (size_t id = 1; id < accounts.size(); ++id)
        net += accounts[id] ? quint64(totals.of(AccountId(id)).net()) : 0;
    return qint64(net);
}

QString describeReconstruction(const Span& span, const Zone& zone) {
    return fill(Text::tr("%1 to %2 is reconstructed from an imported log"), zone.format(span.first),
                zone.format(span.second));
}

Json reconstructionJson(const Moment& moment) {
    const std::optional<Span>& span = moment.reconstructed;
    return span ? Json::object({{"from", span->first}, {"to", span->second}}) : nullptr;
}

QString describeMoment(const Moment& moment, Instant effectiveThrough, const Zone& zone) {
    const QString when = fill("%1 (%2)", zone.format(moment.knownAt), zone.name());
    if (moment.isBeforeBeginning)
        return fill(Text::tr("Nothing was known yet at %1: the ledger begins later."), when);
    QStringList parts{fill(Text::tr("Known at %1"), when)};
    if (effectiveThrough != endOfTime)
        parts << fill(Text::tr("effective through %1"), zone.format(effectiveThrough));
    parts << (moment.tally.entries == 0 ? Text::tr("no entries yet")
                                        : fill(Text::tr("last entry %1"), moment.tally.entries));
    parts << fill(Text::tr("position %1"), moment.position);
    if (moment.isProvisional)
        parts << Text::tr("provisional until something later is recorded");
    if (moment.reconstructed)
        parts << describeReconstruction(*moment.reconstructed, zone);
    return parts.join(" · ");
}

} // namespace hl
