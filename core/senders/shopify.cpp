#include "domain/digest.h"
#include "domain/json_text.h"
#include "senders/claim_writer.h"
#include "senders/signature.h"

namespace hl {

namespace {

// The newer Events format sends the same headers without the X-.
QByteArray shopifyHeader(const Headers& headers, const char* name) {
    const QByteArray plain = QByteArray("Shopify-") + name;
    return headers.count(plain) > 0 ? plain : "X-" + plain;
}

class ShopifySender final : public Sender {
public:
    [[nodiscard]] bool readsHeaders() const override { return true; }

    void verify(const Source& /*source*/, const Request& request, const QByteArrayList& secrets,
                Instant /*arrival*/) const override {
        requireMatch({requireHeader(request.headers, shopifyHeader(request.headers, "Hmac-Sha256"))}, secrets,
                     [&](const QByteArray& secret) { return hmacSha256(secret, {request.body}).toBase64(); });
    }

    void sign(const Source& /*source*/, Request& request, const QByteArray& secret,
              Instant /*now*/) const override {
        request.headers.set(shopifyHeader(request.headers, "Hmac-Sha256"),
                            hmacSha256(secret, {request.body}).toBase64());
    }

    [[nodiscard]] QStringList draftTypes() const override { return {"payment", "refund"}; }

    [[nodiscard]] Request compose(const Source& /*source*/, const Draft& draft) const override {
        return {
            .headers = {{"X-Shopify-Webhook-Id", draft.key}, {"X-Shopify-Topic", "order_transactions/create"}},
            .body = Json::object({{"id", draft.movement},
                                  {"kind", draft.type == "payment" ? "sale" : "refund"},
                                  {"status", "success"},
                                  {"amount", draft.amount},
                                  {"currency", draft.amount.currency.code()},
                                  {"test", draft.isTest},
                                  {"created_at", draft.at}})
                        .text};
    }

protected:
    void readKey(const Incoming& incoming, Reading& reading) const override {
        reading.key = keyInHeader(incoming, shopifyHeader(*incoming.headers, "Webhook-Id"));
    }

    void readMoney(const Incoming& incoming, Reading& reading) const override {
        const auto header = [&](const char* name) {
            return incoming.header(shopifyHeader(*incoming.headers, name));
        };
        const JsonValue& body = incoming.body;
        reading.type = asText(header("Topic"));
        if (reading.type.isEmpty())
            throw BadInput("The X-Shopify-Topic header is missing, so it is not known what this event is.");
        const auto amount = [&] {
            return notNegative(Money::parse(body["amount"].digits(), Currency::of(body["currency"].text())));
        };
        const auto about = [&](const char* movement) {
            const bool isTest = header("Test") == "true" || (!body["test"].isAbsent() && body["test"].flag());
            return ClaimWriter(*incoming.source, reading, movement, body["id"].id(), isTest,
                               parseRfc3339(asText(header("Triggered-At"))).value_or(incoming.arrival));
        };
        if (reading.type.startsWith("disputes/") && body["type"].textOr({}) != "inquiry") {
            about("dispute");
            throw BadInput(
                fill("A dispute over %1 is \"%2\". Shopify's event does not say when the money moves.",
                     amount().withCode(), shortened(body["status"].textOr({}))));
        }
        if (reading.type != "order_transactions/create")
            return;
        const QString kind = body["kind"].text();
        if (kind != "sale" && kind != "capture" && kind != "refund")
            return;
        // Cash never passes through Shopify, and a gift card was paid for when it was bought.
        if (const QString gateway = body["gateway"].textOr({}); gateway == "cash" || gateway == "gift_card")
            return;
        ClaimWriter claims = about(kind == "refund" ? "refund" : "payment");
        if (const QString gateway = body["gateway"].textOr({});
            gateway == "manual" || gateway == "shopify_store_credit")
            throw BadInput(fill("The gateway is %1, so no money may have passed through Shopify.", gateway));
        const JsonValue time = body[body["processed_at"].isAbsent() ? "created_at" : "processed_at"];
        if (const QString status = body["status"].text(); status == "success")
            claims.moved(amount(), time.isAbsent() ? *reading.occurredAt : rfc3339In(time),
                         body["order_id"].isAbsent()
                             ? QString()
                             : fill("Order %1: %2", shortened(body["order_id"].id()), kind));
    }
};

} // namespace

const Sender& shopifySender() {
    static const ShopifySender sender;
    return sender;
}

} // namespace hl
