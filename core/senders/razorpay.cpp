#include "domain/digest.h"
#include "domain/json_text.h"
#include "senders/claim_writer.h"
#include "senders/signature.h"

namespace hl {

namespace {

class RazorpaySender final : public Sender {
public:
    [[nodiscard]] std::vector<SourceOption> options() const override {
        return {testModeOption(),
                {"currency",
                 Text::tr(
                     "The currency that Razorpay settles in. Settlements do not say, and are held without it."),
                 "[A-Za-z]{3}"}};
    }
    [[nodiscard]] bool hasTestEvents() const override { return false; }

    void verify(const Source& /*source*/, const Request& request, const QByteArrayList& secrets,
                Instant /*arrival*/) const override {
        requireMatch({requireHeader(request.headers, "X-Razorpay-Signature")}, secrets,
                     [&](const QByteArray& secret) { return hmacSha256(secret, {request.body}).toHex(); });
    }

    void sign(const Source& /*source*/, Request& request, const QByteArray& secret,
              Instant /*now*/) const override {
        request.headers.set("X-Razorpay-Signature", hmacSha256(secret, {request.body}).toHex());
    }

    [[nodiscard]] QStringList draftTypes() const override { return {"payment", "refund", "dispute"}; }

    [[nodiscard]] Request compose(const Source& /*source*/, const Draft& draft) const override {
        const QMap<QString, const char*> events{{"payment", "payment.captured"},
                                                {"refund", "refund.processed"},
                                                {"dispute", "payment.dispute.lost"}};
        const QByteArray entityName = draft.type.toLatin1();
        const Json entity =
            Json::object({{"id", draft.movement},
                          {draft.type == "dispute" ? "amount_deducted" : "amount", draft.amount.minor},
                          {"currency", draft.amount.currency.code()},
                          {"status", draft.type == "refund" ? "processed" : "captured"},
                          {"description", draft.description},
                          {"created_at", toSeconds(draft.at)}});
        return {.headers = {{"X-Razorpay-Event-Id", draft.key}},
                .body = Json::object({{"entity", "event"},
                                      {"event", events.value(draft.type)},
                                      {"created_at", toSeconds(draft.at)},
                                      {"payload", Json::object({{entityName.constData(),
                                                                 Json::object({{"entity", entity}})}})}})
                            .text};
    }

protected:
    void readKey(const Incoming& incoming, Reading& reading) const override {
        reading.key = keyInHeader(incoming, "X-Razorpay-Event-Id");
    }

    void readMoney(const Incoming& incoming, Reading& reading) const override {
        const QString type = reading.type = incoming.body["event"].text();
        const Source& source = *incoming.source;
        const auto timeIn = [&](const JsonValue& object, Instant otherwise) {
            return object["created_at"].isAbsent() ? otherwise : unixTimeIn(object["created_at"]);
        };
        const auto entity = [&](const char* name) { return incoming.body["payload"][name]["entity"]; };
        const auto about = [&](const char* movement, const JsonValue& object) {
            return ClaimWriter(source, reading, movement, object["id"].id(), isInTestMode(source),
                               timeIn(incoming.body, incoming.arrival));
        };
        const auto amountIn = [](const JsonValue& object, const char* field) {
            return notNegative(minorUnitsIn(object[field], object["currency"]));
        };

        if (type == "payment.captured" || type == "order.paid") {
            const JsonValue payment = entity("payment");
            ClaimWriter claims = about("payment", payment);
            const Instant at = timeIn(payment, *reading.occurredAt);
            const Money amount = amountIn(payment, "amount");
            const Money fee =
                payment["fee"].isAbsent() ? Money() : amountIn(payment, "fee"); // It includes the tax.
            if (fee.minor != 0 && amount.currency != Currency::of(source.options.value("currency", "INR")))
                throw BadInput(fill("Razorpay does not say which currency the fee on this payment of %1 is in.",
                                    amount.withCode()));
            claims.moved(amount, at, payment["description"].textOr({}));
            claims.fee(fee, at);
        } else if (type.startsWith("refund.")) {
            const JsonValue refund = entity("refund");
            ClaimWriter claims = about("refund", refund);
            if (type == "refund.failed" || refund["status"].text() == "failed")
                claims.undone(amountIn(refund, "amount"), "The refund failed");
            else if (refund["status"].text() == "processed")
                claims.moved(amountIn(refund, "amount"), timeIn(refund, *reading.occurredAt));
        } else if (type == "payment.dispute.lost") {
            ClaimWriter claims = about("dispute", entity("dispute"));
            claims.moved(amountIn(entity("dispute"), "amount_deducted"), *reading.occurredAt);
        } else if (type == "settlement.processed") {
            const JsonValue settlement = entity("settlement");
            ClaimWriter claims = about("payout", settlement);
            if (!source.options.contains("currency"))
                throw BadInput(fill("This settlement of %1 minor units names no currency. Set the source's "
                                    "currency, then retry.",
                                    settlement["amount"].id()));
            const Currency currency = Currency::of(source.options.value("currency"));
            const Instant at = timeIn(settlement, *reading.occurredAt);
            claims.moved(notNegative(Money::parse(settlement["amount"].digits(), currency, currency.digits())),
                         at);
            if (!settlement["fees"].isAbsent() && settlement["fees"].digits() != "0")
                throw BadInput(
                    "Razorpay does not say whether this settlement's fees are on top of those already booked.");
        }
    }
};

} // namespace

const Sender& razorpaySender() {
    static const RazorpaySender sender;
    return sender;
}

} // namespace hl
