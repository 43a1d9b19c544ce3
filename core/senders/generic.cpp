#include "domain/digest.h"
#include "domain/json_text.h"
#include "senders/accounts.h"
#include "senders/claim_writer.h"
#include "senders/standard_webhooks.h"

namespace hl {

namespace {

Instant occurredAt(const JsonValue& field, Instant arrival) {
    return field.isAbsent() ? arrival : rfc3339In(field);
}

Money genericAmount(const JsonValue& data) {
    const JsonValue major = data["amount"];
    const JsonValue minor = data["amount_minor"];
    const bool inMinor = major.isAbsent() && !minor.isAbsent();
    const std::string_view digits = (inMinor ? minor : major).digits();
    // Named in the reason, so that two held copies with different amounts are a mismatch.
    const auto shown = [&] { return shortened(QString::fromUtf8(digits.data(), std::ssize(digits))); };
    Currency currency;
    try {
        currency = Currency::of(data["currency"].text());
    } catch (const BadInput& error) {
        throw BadInput(fill("The amount %1 has no usable currency. %2", shown(), error.message()));
    }
    const Money amount = Money::parse(digits, currency, inMinor ? currency.digits() : 0);
    if (!minor.isAbsent() && Money::parse(minor.digits(), currency, currency.digits()) != amount)
        throw BadInput(fill("The amount %1 and \"amount_minor\" disagree.", shown()));
    if (amount.minor <= 0)
        throw BadInput(fill("The amount %1 must be above zero.", shown()));
    return amount;
}

Flow genericFlow(const QByteArray& type, const QString& source, const JsonValue& data) {
    const Money amount = genericAmount(data);
    const std::optional<Flow> standard = standardFlow(type, source, amount);
    Flow flow = standard ? *standard : Flow{data["debit"].text(), data["credit"].text(), amount};
    if ((type == "payment" || type == "refund") && !data["user_id"].isAbsent())
        (type == "payment" ? flow.credit : flow.debit) = "Liabilities:Users:" + asText(data["user_id"].id());
    checkAccountName(flow.debit);
    checkAccountName(flow.credit);
    if (flow.debit == flow.credit)
        throw BadInput(fill("The debit and the credit are the same account, %1.", flow.debit));
    return flow;
}

class GenericSender final : public Sender {
public:
    void checkSecret(const QByteArray& secret) const override { standard_webhooks::checkSecret(secret); }

    void verify(const Source& /*source*/, const Request& request, const QByteArrayList& secrets,
                Instant arrival) const override {
        standard_webhooks::verify(request, secrets, arrival);
    }

    void sign(const Source& /*source*/, Request& request, const QByteArray& secret,
              Instant now) const override {
        // webhook-id outranks Idempotency-Key as the key, so it must say the same.
        QByteArray id = request.headers.value(standard_webhooks::idHeader(request.headers));
        if (id.isEmpty())
            id = unquoted(request.headers.value("Idempotency-Key"));
        if (id.isEmpty())
            id = "msg_" + sha256({request.body}).toHex().left(24);
        standard_webhooks::sign(request, id, secret, now);
    }

    [[nodiscard]] QStringList draftTypes() const override {
        return {"payment", "refund", "fee", "dispute", "payout", "transfer", "void"};
    }

    [[nodiscard]] Request compose(const Source& /*source*/, const Draft& draft) const override {
        const QString type = draft.isTest ? "transfer" : draft.type;
        std::vector<Json::Field> data{{"amount", draft.amount},
                                      {"currency", draft.amount.currency.code()},
                                      {"description", draft.description}};
        if (type == "transfer")
            data.insert(data.end(), {{"debit", draft.isTest ? "Test:Assets:Payments" : "Assets:Savings"},
                                     {"credit", draft.isTest ? "Test:Income:Sales" : "Assets:Bank"}});
        else if (type == "void")
            data = {{"event_id", draft.parent}, {"reason", draft.description}};
        return {.body = Json::object({{"event_id", draft.key},
                                      {"type", type},
                                      {"occurred_at", draft.at},
                                      {"data", Json::object(data)}})
                            .text};
    }

protected:
    void readKey(const Incoming& incoming, Reading& reading) const override {
        reading.key = incoming.body["event_id"].optionalId();
        if (reading.key.isEmpty())
            reading.key = incoming.header(standard_webhooks::idHeader(*incoming.headers));
        if (reading.key.isEmpty()) {
            reading.key = unquoted(incoming.header("Idempotency-Key"));
            reading.keyIsIdempotencyHeader = true;
        }
        if (reading.key.isEmpty())
            throw BadInput("The event has no key. Send \"event_id\" in the body, or a webhook-id or "
                           "Idempotency-Key header, and keep it the same on every retry.");
    }

    void readMoney(const Incoming& incoming, Reading& reading) const override {
        const JsonValue data = incoming.body["data"];
        reading.type =
            incoming.body["type"].isAbsent() ? "payment" : incoming.body["type"].text().trimmed().toLower();
        if (!draftTypes().contains(reading.type))
            return;
        if (reading.type == "void") {
            const QString reason = data["reason"].textOr({});
            reading.voidOrder = {data["event_id"].id(), reason.isEmpty() ? "Voided by the sender" : reason,
                                 occurredAt(incoming.body["occurred_at"], incoming.arrival)};
            return;
        }
        const QByteArray type = reading.type.toUtf8();
        const QByteArray joined = data["movement_id"].optionalId();
        reading.movement =
            joined.isEmpty()
                ? Movement{tokenFor(incoming.source->name, "event", reading.key), type, reading.key}
                : Movement{tokenFor(incoming.source->name, type, joined), type, joined};
        reading.currency = Currency::find(data["currency"].textOr({}));
        const Instant at =
            reading.occurredAt.emplace(occurredAt(incoming.body["occurred_at"], incoming.arrival));
        const Flow flow = genericFlow(type, incoming.source->name, data);
        reading.claims.push_back(
            {ClaimKind::Moved, reading.movement, flow, at, at, data["description"].textOr({})});
        // A report may list the event by its key.
        if (!joined.isEmpty())
            reading.claims.back().aliases = {aliasFor(incoming.source->name, reading.key)};
    }
};

} // namespace

const Sender& genericSender() {
    static const GenericSender sender;
    return sender;
}

} // namespace hl
