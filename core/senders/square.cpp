#include "domain/digest.h"
#include "domain/json_text.h"
#include "senders/claim_writer.h"
#include "senders/signature.h"

namespace hl {

namespace {

constexpr const char* squareHeader = "x-square-hmacsha256-signature";

QByteArray squareSignature(const Source& source, const QByteArray& secret, const QByteArray& body) {
    return hmacSha256(secret, {source.options.value("public-url").toUtf8(), body}).toBase64();
}

Money squareMoney(const JsonValue& money) {
    return minorUnitsIn(money["amount"], money[money["currency"].isAbsent() ? "currency_code" : "currency"]);
}

// The list only grows, so a fee is named by its place in it.
void bookSquareFees(ClaimWriter& claims, const JsonValue& object, Instant otherwise) {
    if (object["processing_fee"].isAbsent())
        return;
    for (int place = 0; const JsonValue& fee : object["processing_fee"].items())
        claims.fee(squareMoney(fee["amount_money"]),
                   fee["effective_at"].isAbsent() ? otherwise : rfc3339In(fee["effective_at"]),
                   QByteArray::number(++place));
}

class SquareSender final : public Sender {
public:
    [[nodiscard]] std::vector<SourceOption> options() const override {
        return {{"public-url",
                 Text::tr("The notification URL exactly as it is registered with Square, which signs it."),
                 R"(https?://[^\s@]+)"}};
    }
    void checkSource(const Source& source) const override {
        if (source.isSigned && !source.options.contains("public-url"))
            throw BadInput(
                Text::tr("Square signs the URL that it sends to, so this source needs its public-url."));
    }
    [[nodiscard]] bool readsHeaders() const override { return true; }

    void verify(const Source& source, const Request& request, const QByteArrayList& secrets,
                Instant /*arrival*/) const override {
        requireMatch(
            {requireHeader(request.headers, squareHeader)}, secrets,
            [&](const QByteArray& secret) { return squareSignature(source, secret, request.body); },
            " Square also signs its notification URL, so check the source's public-url.");
    }

    void sign(const Source& source, Request& request, const QByteArray& secret,
              Instant /*now*/) const override {
        request.headers.set(squareHeader, squareSignature(source, secret, request.body));
    }

    [[nodiscard]] QStringList draftTypes() const override { return {"payment", "refund", "dispute", "payout"}; }

    [[nodiscard]] Request compose(const Source& /*source*/, const Draft& draft) const override {
        const QMap<QString, const char*> events{{"payment", "payment.updated"},
                                                {"refund", "refund.updated"},
                                                {"dispute", "dispute.created"},
                                                {"payout", "payout.paid"}};
        const QByteArray objectName = draft.type.toLatin1();
        const Json object = Json::object(
            {{"id", draft.movement},
             {"created_at", draft.at},
             {"note", draft.description},
             draft.type == "dispute" ? Json::Field{"state", "EVIDENCE_REQUIRED"}
                                     : Json::Field{"status", draft.type == "payout" ? "PAID" : "COMPLETED"},
             {draft.type == "payment" ? "total_money" : "amount_money",
              Json::object({{"amount", draft.amount.minor}, {"currency", draft.amount.currency.code()}})}});
        return {.headers = {{"square-environment", draft.isTest ? "Sandbox" : "Production"}},
                .body = Json::object(
                            {{"event_id", draft.key},
                             {"type", events.value(draft.type)},
                             {"created_at", draft.at},
                             {"data",
                              Json::object({{"object", Json::object({{objectName.constData(), object}})}})}})
                            .text};
    }

protected:
    void readKey(const Incoming& incoming, Reading& reading) const override {
        reading.key = keyInBody(incoming, "event_id");
    }

    void readMoney(const Incoming& incoming, Reading& reading) const override {
        const QString type = reading.type = incoming.body["type"].text();
        const QStringList read{"payment.created",       "payment.updated", "refund.created",
                               "refund.updated",        "dispute.created", "dispute.state.updated",
                               "dispute.state.changed", "payout.paid",     "payout.failed"};
        if (!read.contains(type))
            return;
        const QByteArray kind = type.section(u'.', 0, 0).toLatin1();
        const JsonValue object = incoming.body["data"]["object"][kind.constData()];
        ClaimWriter claims(*incoming.source, reading, kind,
                           object[object["id"].isAbsent() && kind == "dispute" ? "dispute_id" : "id"].id(),
                           incoming.header("square-environment").toLower() == "sandbox",
                           rfc3339In(incoming.body["created_at"]));
        const Instant at =
            object["created_at"].isAbsent() ? *reading.occurredAt : rfc3339In(object["created_at"]);
        const auto amount = [&] {
            return squareMoney(object[kind == "payment" ? "total_money" : "amount_money"]);
        };
        if (kind == "payout") {
            type == "payout.paid" ? claims.moved(amount(), at) : claims.undone(amount(), "The payout failed");
        } else if (kind == "dispute") {
            // Square withholds the money from the start of a dispute until it is won. An inquiry withholds
            // nothing.
            const QString state = object["state"].text();
            if (!state.startsWith("INQUIRY"))
                claims.moved(notNegative(amount()), at);
            if (state == "WON")
                claims.undone(amount(), "The dispute was won");
        } else if (const QString means =
                       object[kind == "payment" ? "source_type" : "destination_type"].textOr({});
                   means != "CASH" && means != "EXTERNAL") {
            const QString status = object["status"].text();
            if (status == "COMPLETED") {
                claims.moved(notNegative(amount()), at, object["note"].textOr({}));
                bookSquareFees(claims, object, at);
            } else if (kind == "refund" && (status == "FAILED" || status == "REJECTED")) {
                claims.undone(amount(), "The refund failed");
            }
        }
    }
};

} // namespace

const Sender& squareSender() {
    static const SquareSender sender;
    return sender;
}

} // namespace hl
