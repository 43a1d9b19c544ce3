#pragma once

#include "domain/text.h"
#include "ledger/handler.h"
#include "ledger/ledger.h"
#include "ledger/manual.h"
#include "sim/chance.h"

namespace hl::test {

Instant at(const QString& rfc3339);

// JSON written with single quotes, which moc can read.
inline QByteArray json(const QString& singleQuoted) {
    return singleQuoted.toUtf8().replace('\'', '"');
}

// A generic event. `data` and `top` are further JSON fields.
QByteArray genericEvent(const QString& key, const QString& amount = "19.99", const QString& data = {},
                        const QString& top = {});

// A real ledger file in UTC on a clock that the test moves, with the unsigned sources "shop" and "stripe".
class TestLedger {
public:
    explicit TestLedger(Instant start = at("2027-01-02T12:00:00Z"), const Zone& zone = {});

    [[nodiscard]] QString path() const { return folder.filePath("test.ledger"); }
    [[nodiscard]] Store& store() const { return ledger->store(); }
    [[nodiscard]] Moment moment(const KnownAt& knownAt = {}) const { return momentAt(store(), knownAt, clock); }

    // Each moves the clock on by a second first. A rejection is returned, not stored.
    Delivery deliver(const QByteArray& body, const QString& source = "shop", const Headers& headers = {});
    Voided voidByHand(EntryId entry);
    template <class Work>
    auto write(const Work& work) {
        clock += std::chrono::seconds(1);
        return ledger->write(work);
    }

    // "Assets:shop 19.99 USD, Income:Sales -19.99 USD", leaving out zero balances.
    [[nodiscard]] QString balances(const KnownAt& knownAt = {}, Instant effectiveThrough = endOfTime) const;
    [[nodiscard]] Entry entry(EntryId id) const;
    [[nodiscard]] QStringList openConcerns() const;
    [[nodiscard]] QString problems() const;

    QTemporaryDir folder;
    Instant clock;
    World world{.now = [this] { return clock; }};
    std::unique_ptr<Ledger> ledger;
};

} // namespace hl::test
