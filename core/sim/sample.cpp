#include "sim/sample.h"

#include "intake/gate.h"
#include "intake/replay.h"
#include "ledger/manual.h"
#include "ledger/setup.h"
#include "outbox/publishing.h"
#include "sim/chance.h"
#include "sim/sample_report.h"
#include "store/saving.h"
#include "store/settings.h"

namespace hl {

using namespace std::chrono_literals;

namespace {

constexpr int sampleDays = 42;
constexpr const char* bookkeeper = "Sample bookkeeper";

class SampleShop {
public:
    SampleShop(Zone zone, Instant end) : m_zone(std::move(zone)), m_end(end), m_clock(on(-sampleDays, 8h)) {}

    void create(const QString& path) {
        const World world{.now = [this] { return m_clock; }, .random = [this] { return m_chance.bits(); }};
        createLedger(path, m_zone, world, [this](Transaction& transaction) {
            m_transaction = &transaction;
            markAsPlayground(transaction, "sample");
            appendSetting(transaction, setting::bookmark, toRfc3339(on(-1, 14h + 2min)));
            addSource(transaction, m_stripe);
            addSource(transaction, m_till);
            transaction.seal();
            planTrade();
            planIncidents();
            planMonthEnd();
            for (auto next = m_plan.begin(); next != m_plan.end() && next->first <= m_end;
                 next = m_plan.erase(next)) {
                m_clock = next->first;
                next->second();
                transaction.seal();
            }
        });
        saveFile(sampleReportOf(path), m_report.csv());
    }

private:
    [[nodiscard]] Instant on(int day, Duration time) const {
        return m_zone.readings(m_zone.date(m_end).addDays(day), time).front();
    }
    static Money euros(qint64 cents) { return {cents, Currency::of("EUR")}; }

    Draft draft(const QString& type, const char* prefix, Money amount, Instant at, const QString& description) {
        return {type, "evt_" + m_chance.letters(14), prefix + m_chance.letters(14), amount, at, description};
    }

    Draft order(Instant at, const char* currency) {
        const std::array goods{"Assam loose leaf",       "Sencha, 2 tins",    "Cast-iron teapot", "Gift box",
                               "Darjeeling first flush", "Tea club, 1 month", "நீலகிரி தேநீர்",      "मसाला चाय",
                               "Glass infuser",          "Earl Grey refill"};
        const qint64 whole = m_chance.between(6, 95);
        const Money amount{(whole * 100) + m_chance.pick(std::array{0, 50, 90}), Currency::of(currency)};
        return draft("payment", "ch_", amount, at, fill("Order %1: %2", ++m_orders, m_chance.pick(goods)));
    }

    void planTrade() {
        qint64 takings = 0;
        for (int day = -sampleDays; day <= 0; ++day) {
            const int weekday = m_zone.date(m_end).addDays(day).dayOfWeek();
            if (weekday == Qt::Monday && takings > 0)
                send(m_stripe, draft("payout", "po_", euros(std::exchange(takings, 0) * 8 / 1000 * 100),
                                     on(day, 6h), "Weekly payout"));
            Instant at = on(day, 8h + 30min);
            const Duration longestGap = weekday >= Qt::Friday ? 130min : 210min;
            while ((at += m_chance.between(5min, longestGap)) < on(day, 21h)) {
                if (m_chance.percent(12)) {
                    send(m_till,
                         draft("payment", "", euros(m_chance.between(4, 30) * 100), at, "Market stall sale"));
                    continue;
                }
                const Draft payment = order(at, m_chance.percent(75) ? "EUR" : "USD");
                takings += payment.amount.currency.code() == "EUR" ? payment.amount.minor : 0;
                send(m_stripe, payment);
                for (Duration delay = 40s; m_chance.percent(14); delay *= 6)
                    send(m_stripe, payment, delay);
                if (m_chance.percent(5)) {
                    Draft refund = draft("refund", "re_", payment.amount, at + m_chance.between(20h, 70h), {});
                    refund.parent = payment.movement;
                    send(m_stripe, refund);
                }
            }
        }
    }

    void planIncidents() {
        const Draft wrong =
            draft("payment", "ch_", euros(125'000), on(-1, 13h + 47min), "Order 2001: Wholesale chest");
        for (const auto delay : {0min, 1min, 6min})
            send(m_stripe, wrong, delay);
        m_report.forget(wrong);
        m_plan.emplace(on(-1, 14h + 20min), [this, key = wrong.key] {
            Store& store = m_transaction->store();
            voidEntry(*m_transaction,
                      readDelivery(store, holderOfKey(store, m_stripe.name, key)).entries.front(),
                      {bookkeeper, "A staff test on the live account, not a sale", {}});
            planPublishing();
        });
        send(m_stripe, order(on(-1, 11h + 15min), "EUR"), 5h + 20min); // Known only after 14:02.

        Draft reused = draft("payment", "", euros(1800), on(-9, 11h), "Market stall sale");
        send(m_till, reused);
        reused.amount = euros(8100);
        send(m_till, reused, 25min);
        send(m_till, draft("fee", "", euros(1234), on(-5, 18h), "Card reader fee"), 0s,
             [](Request& request) { request.body.replace(R"("12.34")", R"("12.345")"); });
        send(m_till, draft("fee", "", euros(4500), on(-20, 17h), "Market pitch fee"));
        const Draft forged = order(on(-12, 15h), "USD");
        send(m_stripe, forged, 0s, [](Request& request) { request.body.replace("Order", "Forged order"); });
        m_report.forget(forged);

        const Draft disputed = order(on(-25, 10h), "USD");
        Draft dispute = draft("dispute", "dp_", disputed.amount, on(-15, 9h), {});
        dispute.parent = disputed.movement;
        send(m_stripe, disputed);
        send(m_stripe, dispute);
        m_plan.emplace(on(-11, 12h), [this] { m_undeliverable = m_transaction->tally().entries + 1; });
    }

    // What only Stripe's report shows: a payment whose webhook never came, and one settled in another currency.
    void planMonthEnd() {
        const int lastDay = -m_zone.date(m_end).day();
        m_report.note(order(on(lastDay - 6, 16h + 20min), "EUR"));
        send(m_stripe, order(on(lastDay - 4, 12h + 5min), "GBP"));
    }

    // `damage` changes the request after it is signed.
    void send(const Source& source, const Draft& event, Duration delay = 0s,
              const std::function<void(Request&)>& damage = {}) {
        if (source == m_stripe)
            m_report.note(event);
        m_plan.emplace(event.at + delay + m_chance.between(1s, 3s), [=, this] {
            Request request = composed(source, event).request;
            request.target = "/hooks/" + source.name.toLatin1();
            if (source.isSigned)
                senderOf(source.kind).sign(source, request, m_secret, m_clock);
            if (damage)
                damage(request);
            try {
                receive(*m_transaction, m_gate.admit(request, true, m_clock));
            } catch (const Rejection& rejection) {
                reject(*m_transaction, source.name, request, Origin::Live, rejection);
            }
            planPublishing();
        });
    }

    void planPublishing(Duration delay = 200ms) {
        m_plan.emplace(m_clock + delay, [this] {
            for (const Outgoing& outgoing : leaseDue(*m_transaction, m_policy, mailboxName, 16)) {
                const EntryId entry = outgoing.attempt.entry;
                const bool fails = entry == m_undeliverable || m_chance.percent(5);
                const AttemptResult result{
                    outgoing, fails
                                  ? http::Response{.status = 503, .body = "Subscriber unavailable (simulated)"}
                                  : deliverToMailbox(*m_transaction, outgoing)};
                recordResults(*m_transaction, m_policy, std::array{result});
                const Attempt last =
                    readAttempts(m_transaction->store(), entry, m_transaction->position()).back();
                if (last.dueAt)
                    planPublishing(*last.dueAt - m_clock);
            }
        });
    }

    Zone m_zone;
    Instant m_end;
    Instant m_clock;
    Chance m_chance{1402};
    Source m_stripe{"stripe", "stripe", true, {}};
    Source m_till{"till", "generic", false, {}};
    QByteArray m_secret = "whsec_sample";
    Gate m_gate{{m_stripe, m_till}, [this](const Source&) { return QByteArrayList{m_secret}; }};
    SampleReport m_report{m_zone.startOf(m_zone.date(m_end).addDays(1 - m_zone.date(m_end).day()))};
    RetryPolicy m_policy;
    std::multimap<Instant, std::function<void()>> m_plan;
    Transaction* m_transaction = nullptr;
    qint64 m_orders = 1000;
    EntryId m_undeliverable = 0;
};

} // namespace

QString sampleReportOf(const QString& path) {
    return path.chopped(path.endsWith(".ledger") ? 7 : 0) + "-stripe.csv";
}

void createSample(const QString& path, const Zone& zone, Instant now) {
    SampleShop(zone, now).create(path);
}

} // namespace hl
