#include "domain/source.h"

#include "domain/entry.h"
#include "domain/error.h"
#include "domain/text.h"

namespace hl {

QString Source::renamed(const QString& account) const {
    const qsizetype start = account.startsWith("Test:") ? 5 : 0;
    QString result = account;
    // In sorted order, so the longest match comes last.
    for (auto pair = accounts.begin(); pair != accounts.end(); ++pair)
        if (isWithin(account.mid(start), pair.key()))
            result = account.left(start) + pair.value() + account.mid(start + pair.key().size());
    return result;
}

QMap<QString, QString> Source::parseAccounts(const QStringList& pairs) {
    QMap<QString, QString> names;
    for (const QString& pair : pairs) {
        if (pair.count(u'=') != 1)
            throw BadInput(
                fill(Text::tr("\"%1\" is not a pair such as Income:Sales=Revenue:Web."), shortened(pair)));
        const QString usual = pair.section(u'=', 0, 0).trimmed();
        checkAccountName(usual);
        checkAccountName(names[usual] = pair.section(u'=', 1).trimmed());
    }
    return names;
}

QStringList Source::accountPairs() const {
    QStringList pairs;
    for (auto pair = accounts.begin(); pair != accounts.end(); ++pair)
        pairs << pair.key() + u'=' + pair.value();
    return pairs;
}

} // namespace hl
