#include "senders/stripe.h"

#include "domain/digest.h"
#include "domain/outcome.h"
#include "senders/signature.h"
#include "senders/stripe_events.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace hl {

namespace {

QByteArray stripeSignature(const QByteArray& secret, const QByteArray& time, const QByteArray& body) {
    return hmacSha256(secret, {time, ".", body}).toHex();
}

qint64 inStripeUnits(Money amount) {
    qint64 units = amount.minor;
    for (int digits = amount.currency.digits(); digits < stripeDecimals(amount.currency); ++digits)
        if (qMulOverflow<qint64>(units, 10, &units))
            throw BadInput(Text::tr("The amount is too large for Stripe."));
    for (int digits = amount.currency.digits(); digits > stripeDecimals(amount.currency); --digits)
        units /= 10;
    return units;
}

class StripeSender final : public Sender {
public:
    void checkSecret(const QByteArray& secret) const override {
        if (secret.isEmpty())
            throw BadInput(Text::tr("The secret is empty."));
    }

    void verify(const Request& request, const QByteArrayList& secrets, Instant arrival) const override {
        QByteArray time;
        QByteArrayList offered;
        for (const QByteArray& part : requireHeader(request.headers, "Stripe-Signature").split(',')) {
            const QByteArray pair = part.trimmed();
            if (pair.startsWith("t="))
                time = pair.mid(2);
            else if (pair.startsWith("v1="))
                offered << pair.mid(3);
        }
        if (time.isEmpty())
            throw Rejection(401, "The Stripe-Signature header holds no timestamp.");
        requireMatch(offered, secrets,
                     [&](const QByteArray& secret) { return stripeSignature(secret, time, request.body); });
        requireFresh(time, arrival, true);
    }

    void sign(Request& request, const QByteArray& secret, Instant now) const override {
        const QByteArray time = QByteArray::number(toSeconds(now));
        request.headers.set("Stripe-Signature", "t=" + time + ",v1=" + stripeSignature(secret, time, request.body));
    }

    [[nodiscard]] QStringList draftTypes() const override { return {"payment", "refund", "dispute", "payout"}; }

    [[nodiscard]] QByteArray compose(const Draft& draft) const override {
        const qint64 amount = inStripeUnits(draft.amount);
        const QString currency = draft.amount.currency.code().toLower();
        const qint64 created = toSeconds(draft.at);
        QJsonObject object{{"id", asText(draft.movement)}, {"object", draft.type}, {"amount", amount},
                           {"currency", currency},         {"created", created},   {"status", "succeeded"},
                           {"description", draft.description}};
        QString type;
        if (draft.type == "payment") {
            type = "charge.succeeded";
            object["object"] = "charge";
            object["captured"] = true;
            object["amount_captured"] = amount;
            object["amount_refunded"] = 0;
        } else if (draft.type == "refund") {
            type = "refund.created";
            object["charge"] = asText(draft.parent);
        } else if (draft.type == "dispute") {
            type = "charge.dispute.funds_withdrawn";
            object["charge"] = asText(draft.parent);
            object["status"] = "needs_response";
            object["balance_transactions"] = QJsonArray{QJsonObject{{"id", "txn_" + asText(draft.movement)},
                                                                    {"amount", -amount},
                                                                    {"fee", 1500},
                                                                    {"currency", currency},
                                                                    {"created", created}}};
        } else {
            type = "payout.paid";
            object["status"] = "paid";
        }
        return QJsonDocument({{"id", asText(draft.key)},
                              {"object", "event"},
                              {"api_version", "2025-09-30.clover"},
                              {"created", created},
                              {"livemode", !draft.isTest},
                              {"pending_webhooks", 1},
                              {"type", type},
                              {"data", QJsonObject{{"object", object}}}})
            .toJson(QJsonDocument::Compact);
    }

protected:
    void readKey(const Incoming& incoming, Reading& reading) const override {
        if (incoming.body["id"].isAbsent())
            throw BadInput("The event has no key: a Stripe event carries it as \"id\".");
        reading.key = incoming.body["id"].id();
    }

    void readMoney(const Incoming& incoming, Reading& reading) const override {
        readStripeEvent(incoming.source, incoming.body, reading);
    }
};

} // namespace

const Sender& stripeSender() {
    static const StripeSender sender;
    return sender;
}

} // namespace hl
