#include "domain/digest.h"
#include "domain/json_text.h"
#include "senders/claim_writer.h"
#include "senders/signature.h"

namespace hl {

namespace {

QByteArray paddleSignature(const QByteArray& secret, const QByteArray& time, const QByteArray& body) {
    return hmacSha256(secret, {time, ":", body}).toHex();
}

// Paddle owes the earnings, in the payout currency. The sale is those plus its fee; the tax was never ours.
void bookTotals(ClaimWriter& claims, const JsonValue& data, const JsonValue& holder, Instant at,
                bool isReversal, bool feeIsReturned) {
    const JsonValue payout = holder["payout_totals"];
    const bool isConverted =
        !payout.isAbsent() && payout["currency_code"].text() != data["currency_code"].text();
    const JsonValue totals = isConverted ? payout : holder["totals"];
    const JsonValue currency = (isConverted ? payout : data)["currency_code"];
    const Money fee = notNegative(minorUnitsIn(totals["fee"], currency));
    const Money gross =
        notNegative({minorUnitsIn(totals["earnings"], currency).minor + fee.minor, fee.currency});
    claims.moved(isReversal ? -gross : gross, at);
    const JsonValue retained = totals["retained_fee"];
    const qint64 kept =
        feeIsReturned && !retained.isAbsent() ? notNegative(minorUnitsIn(retained, currency)).minor : 0;
    if (kept != 0 && isReversal)
        throw BadInput("It is not known what becomes of the fee that Paddle retained, on a reversal.");
    claims.fee({(feeIsReturned != isReversal ? -fee.minor : fee.minor) + kept, fee.currency}, at);
}

class PaddleSender final : public Sender {
public:
    [[nodiscard]] std::vector<SourceOption> options() const override {
        return {testModeOption(),
                {"tolerance", Text::tr("How many seconds old a signature may be. Default: 30."), R"(\d{1,6})"}};
    }
    [[nodiscard]] bool hasTestEvents() const override { return false; }

    void verify(const Source& source, const Request& request, const QByteArrayList& secrets,
                Instant arrival) const override {
        const auto [time, offered] = timedSignatures(request.headers, "Paddle-Signature", ';', "ts=", "h1=");
        requireMatch(offered, secrets, [&, signedAt = time](const QByteArray& secret) {
            return paddleSignature(secret, signedAt, request.body);
        });
        requireFresh(time, arrival, true, source.options.value("tolerance", "30").toInt());
    }

    void sign(const Source& /*source*/, Request& request, const QByteArray& secret,
              Instant now) const override {
        const QByteArray time = QByteArray::number(toSeconds(now));
        request.headers.set("Paddle-Signature",
                            "ts=" + time + ";h1=" + paddleSignature(secret, time, request.body));
    }

    [[nodiscard]] QStringList draftTypes() const override { return {"payment", "refund", "dispute", "payout"}; }

    [[nodiscard]] Request compose(const Source& /*source*/, const Draft& draft) const override {
        const QString amount = asText(draft.amount.minor);
        const Json totals = Json::object({{"total", amount}, {"tax", "0"}, {"fee", "0"}, {"earnings", amount}});
        std::vector<Json::Field> data{{"id", draft.movement}, {"currency_code", draft.amount.currency.code()}};
        const char* type = "adjustment.updated";
        if (draft.type == "payment") {
            type = "transaction.completed";
            data.emplace_back("details", Json::object({{"totals", totals}}));
        } else if (draft.type == "payout") {
            type = "payout.paid";
            data.emplace_back("amount", amount);
        } else {
            data.insert(data.end(), {{"action", draft.type == "refund" ? "refund" : "chargeback"},
                                     {"status", "approved"},
                                     {"transaction_id", draft.parent},
                                     {"totals", totals}});
        }
        return {.body = Json::object({{"event_id", draft.key},
                                      {"event_type", type},
                                      {"occurred_at", draft.at},
                                      {"data", Json::object(data)}})
                            .text};
    }

protected:
    void readKey(const Incoming& incoming, Reading& reading) const override {
        reading.key = keyInBody(incoming, "event_id");
    }

    void readMoney(const Incoming& incoming, Reading& reading) const override {
        const QString type = reading.type = incoming.body["event_type"].text();
        const JsonValue data = incoming.body["data"];
        const auto about = [&](const char* movement) {
            return ClaimWriter(*incoming.source, reading, movement, data["id"].id(),
                               isInTestMode(*incoming.source), rfc3339In(incoming.body["occurred_at"]));
        };
        if (type == "transaction.completed") {
            ClaimWriter claims = about("payment");
            bookTotals(claims, data, data["details"], *reading.occurredAt, false, false);
        } else if (type == "payout.paid") {
            ClaimWriter claims = about("payout");
            claims.moved(notNegative(minorUnitsIn(data["amount"], data["currency_code"])), *reading.occurredAt);
        } else if (type.startsWith("adjustment.")) {
            // "reversed" was approved once. Its reversal comes as an adjustment of its own.
            const QString action = data["action"].text();
            if ((data["status"].text() != "approved" && data["status"].text() != "reversed") ||
                action.startsWith("credit"))
                return;
            ClaimWriter claims = about(action == "refund" ? "refund" : "dispute");
            const bool isReversal = action == "chargeback_reverse";
            if (action != "refund" && action != "chargeback" && !isReversal)
                throw BadInput(
                    fill("It is not known whether a \"%1\" adjustment moves money.", shortened(action)));
            const Instant at =
                data["created_at"].isAbsent() ? *reading.occurredAt : rfc3339In(data["created_at"]);
            bookTotals(claims, data, data, at, isReversal, true);
            if (const JsonValue charge = data["payout_totals"]["chargeback_fee"]; !charge.isAbsent()) {
                const Money fee = minorUnitsIn(charge["amount"], data["payout_totals"]["currency_code"]);
                if (isReversal && fee.minor != 0)
                    throw BadInput(
                        fill("It is not known whether the fee of %1 on this reversal is charged or returned.",
                             fee.withCode()));
                claims.fee(fee, at, "chargeback");
            }
        }
    }
};

} // namespace

const Sender& paddleSender() {
    static const PaddleSender sender;
    return sender;
}

} // namespace hl
