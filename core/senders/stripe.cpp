#include "domain/digest.h"
#include "domain/json_text.h"
#include "senders/sender.h"
#include "senders/signature.h"
#include "senders/stripe_events.h"

namespace hl {

namespace {

QByteArray stripeSignature(const QByteArray& secret, const QByteArray& time, const QByteArray& body) {
    return hmacSha256(secret, {time, ".", body}).toHex();
}

class StripeSender final : public Sender {
public:
    [[nodiscard]] std::vector<SourceOption> options() const override {
        return {
            {"connected",
             Text::tr("hold (the default) or book the events of connected accounts, whose money is their own."),
             "hold|book"}};
    }

    void verify(const Source& /*source*/, const Request& request, const QByteArrayList& secrets,
                Instant arrival) const override {
        const auto [time, offered] = timedSignatures(request.headers, "Stripe-Signature", ',', "t=", "v1=");
        requireMatch(offered, secrets, [&, signedAt = time](const QByteArray& secret) {
            return stripeSignature(secret, signedAt, request.body);
        });
        requireFresh(time, arrival, true);
    }

    void sign(const Source& /*source*/, Request& request, const QByteArray& secret,
              Instant now) const override {
        const QByteArray time = QByteArray::number(toSeconds(now));
        request.headers.set("Stripe-Signature",
                            "t=" + time + ",v1=" + stripeSignature(secret, time, request.body));
    }

    [[nodiscard]] QStringList draftTypes() const override { return {"payment", "refund", "dispute", "payout"}; }

    [[nodiscard]] Request compose(const Source& /*source*/, const Draft& draft) const override {
        const qint64 amount = draft.amount.inUnitsOf(stripeDecimals(draft.amount.currency));
        const QString currency = draft.amount.currency.code().toLower();
        const qint64 created = toSeconds(draft.at);
        std::vector<Json::Field> object{
            {"id", draft.movement}, {"object", draft.type == "payment" ? "charge" : draft.type},
            {"amount", amount},     {"currency", currency},
            {"created", created},   {"description", draft.description}};
        const auto add = [&](std::initializer_list<Json::Field> fields) {
            object.insert(object.end(), fields);
        };
        QString type = "payout.paid";
        if (draft.type == "payment") {
            type = "charge.succeeded";
            add({{"status", "succeeded"},
                 {"captured", true},
                 {"amount_captured", amount},
                 {"amount_refunded", 0}});
        } else if (draft.type == "refund") {
            type = "refund.created";
            add({{"status", "succeeded"}, {"charge", draft.parent}});
        } else if (draft.type == "dispute") {
            type = "charge.dispute.funds_withdrawn";
            const Json withdrawal = Json::object({{"id", QByteArray("txn_" + draft.movement)},
                                                  {"amount", -amount},
                                                  {"fee", 1500},
                                                  {"currency", currency},
                                                  {"created", created}});
            add({{"status", "needs_response"},
                 {"charge", draft.parent},
                 {"balance_transactions", Json::array(std::array{withdrawal})}});
        } else {
            add({{"status", "paid"}});
        }
        return {.body = Json::object({{"id", draft.key},
                                      {"object", "event"},
                                      {"type", type},
                                      {"api_version", "2025-09-30.clover"},
                                      {"created", created},
                                      {"livemode", !draft.isTest},
                                      {"pending_webhooks", 1},
                                      {"data", Json::object({{"object", Json::object(object)}})}})
                            .text};
    }

protected:
    void readKey(const Incoming& incoming, Reading& reading) const override {
        reading.key = keyInBody(incoming, "id");
    }

    void readMoney(const Incoming& incoming, Reading& reading) const override {
        readStripeEvent(*incoming.source, incoming.body, reading);
    }
};

} // namespace

const Sender& stripeSender() {
    static const StripeSender sender;
    return sender;
}

} // namespace hl
