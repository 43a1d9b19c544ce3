#include "bench.h"
#include "domain/json_text.h"
#include "ledger/handler.h"
#include "ledger/ledger.h"
#include "ledger/manual.h"
#include "ledger/setup.h"
#include "sim/chance.h"

namespace hl::bench {

using namespace std::chrono_literals;

namespace {
constexpr Instant yearStart{std::chrono::sys_days(std::chrono::year(2025) / 1 / 1)};

struct MadeEvent {
    QByteArray key;
    Instant received;
    Instant happened;
    Money amount;
    QByteArray body;
};

class EventMaker {
public:
    EventMaker(qint64 count, QString shape) : m_count(count), m_shape(std::move(shape)) {}

    MadeEvent next() {
        if (m_shape == "repeated" && m_made > 0) {
            m_last.received += 1s;
            return m_last;
        }
        static constexpr std::array codes{"USD", "EUR", "GBP", "JPY", "INR", "CHF", "SEK", "AUD", "KWD", "BRL"};
        const qint64 place = m_shape == "shuffled" ? m_chance.between(0, m_count) : m_made;
        MadeEvent event{"evt_" + m_chance.letters(16), yearStart + (Duration(24h * 365) / m_count * m_made)};
        event.happened = yearStart + (Duration(24h * 365) / m_count * place) -
                         (m_chance.percent(5) ? m_chance.between(0us, 24h * 90) : 0us);
        event.amount = {m_chance.between(100, 99'999),
                        Currency::of(m_shape == "currencies" ? m_chance.pick(codes) : "USD")};
        const Json data = Json::object({{"amount", event.amount},
                                        {"currency", event.amount.currency.code()},
                                        {"user_id", m_chance.between(1, m_shape == "accounts" ? 9999 : 54)},
                                        {"description", fill("Order %1", ++m_made)}});
        event.body =
            Json::object({{"event_id", event.key}, {"occurred_at", event.happened}, {"data", data}}).text;
        if (m_shape == "bodies")
            event.body.insert(1, R"("notes":")" + m_chance.letters(1000).repeated(100) + R"(",)");
        return m_last = event;
    }

private:
    qint64 m_count;
    QString m_shape;
    qint64 m_made = 0;
    Chance m_chance{1};
    MadeEvent m_last;
};
} // namespace

void printEvents(qint64 count, const QString& shape) {
    EventMaker maker(count, shape);
    for (qint64 made = 0; made < count; ++made)
        std::puts(maker.next().body.constData());
}

void printReport(qint64 count, const QString& shape) {
    EventMaker maker(count, shape);
    std::puts("id,amount,fee,currency,date");
    for (qint64 made = 0; made < count; ++made) {
        const MadeEvent event = maker.next();
        std::puts(qPrintable(fill("%1,%2,1,%3,%4", event.key, event.amount.plain(),
                                  event.amount.currency.code(), toRfc3339(event.happened))));
    }
}

void fillLedger(const QString& path, qint64 entries, const QString& shape) {
    const Source source{"shop", "generic", false, {}};
    Instant clock = yearStart;
    const World world{.now = [&] { return clock; }};
    createLedger(path, Zone(), world, [&](Transaction& transaction) { addSource(transaction, source); });
    Ledger ledger(path, world);
    ledger.store().expectManyWrites();
    EventMaker maker(entries, shape);
    Chance chance(2);
    for (qint64 made = 0; made < entries;)
        ledger.write([&](Transaction& transaction) {
            for (const qint64 end = std::min(entries, made + 100'000); made < end; ++made) {
                const MadeEvent event = maker.next();
                clock = event.received;
                const Arrival arrival =
                    Arrival::of(source, {.target = "/hooks/shop", .body = event.body}, clock);
                const Delivery first = receive(transaction, arrival);
                if (chance.percent(10))
                    receive(transaction, arrival);
                if (chance.between(1, 1000) == 1 && !first.entries.empty())
                    voidEntry(transaction, first.entries.front(), {"bench", "One in a thousand", {}});
                transaction.seal();
            }
        });
}

} // namespace hl::bench
