#include "support/test_ledger.h"

#include "ledger/setup.h"
#include "reports/balances.h"
#include "reports/verify.h"
#include "store/concerns.h"
#include "store/entries.h"

namespace hl::test {

Instant at(const QString& rfc3339) {
    if (const auto parsed = parseRfc3339(rfc3339))
        return *parsed;
    throw BadInput("Not a time: " + rfc3339);
}

QByteArray genericEvent(const QString& key, const QString& amount, const QString& data, const QString& top) {
    const auto more = [](const QString& fields) { return fields.isEmpty() ? fields : u',' + fields; };
    return fill(R"({"event_id":"%1","data":{"amount":"%2","currency":"USD"%3}%4})", key, amount, more(data),
                more(top))
        .toUtf8();
}

TestLedger::TestLedger(Instant start, const Zone& zone) : clock(start) {
    createLedger(path(), zone, world, [](Transaction& transaction) {
        addSource(transaction, {"shop", "generic", false, {}});
        addSource(transaction, {"stripe", "stripe", false, {}});
    });
    ledger = std::make_unique<Ledger>(path(), world);
}

Delivery TestLedger::deliver(const QByteArray& body, const QString& source, const Headers& headers) {
    return write([&](Transaction& transaction) {
        try {
            return receive(transaction, Arrival::of(sourceNamed(store(), source),
                                                    {.headers = headers, .body = body}, clock));
        } catch (const Rejection& rejection) {
            return Delivery{.reply = {rejection.status, {}}, .cause = rejection.message()};
        }
    });
}

Voided TestLedger::voidByHand(EntryId entry) {
    return write(
        [&](Transaction& transaction) { return voidEntry(transaction, entry, {"tester", "A mistake", {}}); });
}

QString TestLedger::balances(const KnownAt& knownAt, Instant effectiveThrough) const {
    QStringList parts;
    for (const auto& [account, amount] : balancesAt(store(), moment(knownAt), effectiveThrough))
        if (amount.minor != 0)
            parts << fill("%1 %2 %3", account, amount.plain(), amount.currency.code());
    return parts.join(", ");
}

Entry TestLedger::entry(EntryId id) const {
    return readEntry(store(), id, moment().tally.entries).value_or(Entry());
}

QStringList TestLedger::openConcerns() const {
    QStringList kinds;
    for (const Concern& concern : readConcerns(store(), hl::openConcerns(store(), moment()), moment().position))
        kinds << nameOf(concern.kind);
    return kinds;
}

QString TestLedger::problems() const {
    Store reader(path(), Access::Read);
    return verify(reader).problems.join(u'\n');
}

} // namespace hl::test
