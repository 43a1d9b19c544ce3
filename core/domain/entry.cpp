#include "domain/entry.h"

#include "domain/error.h"
#include "domain/text.h"

#include <map>

namespace hl {

namespace {
QStringList accountsOnSide(const std::vector<Posting>& postings, bool debit) {
    QStringList accounts;
    for (const Posting& posting : postings)
        if ((posting.amount.minor > 0) == debit)
            accounts << posting.account;
    return accounts;
}
} // namespace

Money Entry::amount() const {
    Money total{0, postings.empty() ? Currency() : postings.front().amount.currency};
    for (const Posting& posting : postings)
        if (posting.amount.minor > 0 && posting.amount.currency == total.currency)
            total.minor += posting.amount.minor;
    return total;
}

QStringList Entry::debited() const {
    return accountsOnSide(postings, true);
}

QStringList Entry::credited() const {
    return accountsOnSide(postings, false);
}

std::vector<Posting> Entry::reversed() const {
    std::vector<Posting> mirror = postings;
    for (Posting& posting : mirror)
        posting.amount = -posting.amount;
    return mirror;
}

void checkAccountName(const QString& name) {
    constexpr qsizetype longest = 200;
    const auto refuse = [&](const char* cause) {
        throw Refusal(fill("The account name \"%1\" %2.", printable(shortened(name)), cause));
    };
    if (name.size() > longest)
        refuse("is longer than 200 characters");
    for (const QChar c : name)
        if (c < u' ' || (c > u'~' && c < u'\xa0') || c.isNonCharacter() || c == QChar::ByteOrderMark)
            refuse("holds a control character");
    for (const QStringView part : name.tokenize(u':'))
        if (part.isEmpty() || part.front().isSpace() || part.back().isSpace())
            refuse("has a part that is empty, or starts or ends with a space");
}

void checkBalanced(const std::vector<Posting>& postings) {
    if (postings.size() < 2)
        throw Refusal(Text::tr("An entry needs at least one debit and one credit."));
    std::map<Currency, std::array<qint64, 2>> sides;
    for (const auto& [account, amount] : postings) {
        checkAccountName(account);
        if (amount.minor == 0)
            throw Refusal(fill(Text::tr("The amount for %1 is zero."), account));
        qint64& side = sides[amount.currency][amount.minor > 0 ? 0 : 1];
        if (qAddOverflow(side, qAbs(amount.minor), &side))
            throw Refusal(Text::tr("The entry's total is too large."));
    }
    for (const auto& [currency, side] : sides)
        if (side[0] != side[1])
            throw Refusal(fill(Text::tr("Debits of %1 and credits of %2 do not balance."),
                               Money{side[0], currency}.withCode(), Money{side[1], currency}.withCode()));
}

bool isWithin(const QString& account, const QString& parent) {
    return account.startsWith(parent) && (account.size() == parent.size() || account[parent.size()] == u':');
}

} // namespace hl
