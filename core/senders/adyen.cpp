#include "domain/digest.h"
#include "domain/json_text.h"
#include "domain/outcome.h"
#include "senders/claim_writer.h"
#include "senders/signature.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace hl {

namespace {

std::vector<JsonValue> adyenItems(const JsonValue& body) {
    std::vector<JsonValue> items;
    for (const JsonValue& wrapper : body["notificationItems"].items())
        items.push_back(wrapper["NotificationRequestItem"]);
    if (items.empty())
        throw BadInput("The event has no key: \"notificationItems\" is empty.");
    return items;
}

QByteArray adyenSignature(const QByteArray& secret, const JsonValue& item) {
    QByteArrayList parts;
    for (const JsonValue& field : {item["pspReference"], item["originalReference"], item["merchantAccountCode"],
                                   item["merchantReference"], item["amount"]["value"],
                                   item["amount"]["currency"], item["eventCode"], item["success"]})
        parts << field.scalar();
    return hmacSha256(QByteArray::fromHex(secret), {parts.join(':')}).toBase64();
}

int adyenDecimals(Currency currency) {
    const QMap<QString, int> unlikeIso{{"CLP", 2}, {"CVE", 0}, {"IDR", 0}, {"ISK", 2}};
    if (currency.code() == "LYD")
        throw BadInput("It is not confirmed how many decimals Adyen sends LYD with.");
    return unlikeIso.value(currency.code(), currency.digits());
}

// A capture that is tried again may reuse its reference, and must not pass for a duplicate.
bool isRecapture(const JsonValue& item) {
    return item["eventCode"].text() == "CAPTURE" &&
           item["reason"].textOr({}).contains("recaptured", Qt::CaseInsensitive);
}

class AdyenSender final : public Sender {
public:
    [[nodiscard]] std::vector<SourceOption> options() const override {
        return {{"capture", Text::tr("automatic (the default) books AUTHORISATION; manual books CAPTURE."),
                 "automatic|manual"}};
    }

    void checkSecret(const QByteArray& secret) const override {
        if (QByteArray::fromHex(secret).toHex() != secret.toLower())
            throw BadInput(Text::tr("An Adyen HMAC key is hexadecimal, and this one is not."));
    }

    void verify(const Source& /*source*/, const Request& request, const QByteArrayList& secrets,
                Instant /*arrival*/) const override {
        try {
            const JsonDocument document(request.body);
            for (const JsonValue& item : adyenItems(document.root())) {
                const QByteArray offered = item["additionalData"]["hmacSignature"].scalar();
                if (offered.isEmpty())
                    throw Rejection(
                        401, "An item has no additionalData.hmacSignature, and this source needs a signature.");
                requireMatch({offered}, secrets,
                             [&](const QByteArray& secret) { return adyenSignature(secret, item); });
            }
        } catch (const BadInput& error) {
            throw Rejection(400, error.message());
        }
    }

    // The signature is inside the body, which is written anew only if the signature has to change.
    void sign(const Source& /*source*/, Request& request, const QByteArray& secret,
              Instant /*now*/) const override {
        const JsonDocument document(request.body);
        QJsonObject body = QJsonDocument::fromJson(request.body).object();
        const QJsonArray before = body["notificationItems"].toArray();
        QJsonArray after;
        for (const JsonValue& item : adyenItems(document.root())) {
            QJsonObject fields = before[after.size()]["NotificationRequestItem"].toObject();
            QJsonObject additional = fields["additionalData"].toObject();
            additional["hmacSignature"] = asText(adyenSignature(secret, item));
            fields["additionalData"] = additional;
            after << QJsonObject{{"NotificationRequestItem", fields}};
        }
        body["notificationItems"] = after;
        if (after != before)
            request.body = QJsonDocument(body).toJson(QJsonDocument::Compact);
    }

    [[nodiscard]] QStringList draftTypes() const override { return {"payment", "refund", "dispute"}; }

    [[nodiscard]] Request compose(const Source& source, const Draft& draft) const override {
        const QMap<QString, const char*> codes{
            {"payment", source.options.value("capture") == "manual" ? "CAPTURE" : "AUTHORISATION"},
            {"refund", "REFUND"},
            {"dispute", "CHARGEBACK"}};
        const Json amount =
            Json::object({{"currency", draft.amount.currency.code()},
                          {"value", draft.amount.inUnitsOf(adyenDecimals(draft.amount.currency))}});
        const Json item = Json::object({{"eventCode", codes.value(draft.type)},
                                        {"success", "true"},
                                        {"pspReference", draft.movement},
                                        {"originalReference", draft.parent},
                                        {"merchantAccountCode", "ExampleShop"},
                                        {"merchantReference", draft.description},
                                        {"amount", amount},
                                        {"eventDate", draft.at}});
        return {.body =
                    Json::object({{"live", draft.isTest ? "false" : "true"},
                                  {"notificationItems",
                                   Json::array(std::array{Json::object({{"NotificationRequestItem", item}})})}})
                        .text};
    }

protected:
    void readKey(const Incoming& incoming, Reading& reading) const override {
        QByteArrayList keys;
        for (const JsonValue& item : adyenItems(incoming.body))
            keys << item["eventCode"].id() + ':' + item["pspReference"].id() +
                        (item["success"].scalar() == "false" ? ":false" : "") +
                        (isRecapture(item) ? ":recaptured" : "");
        reading.key = keys.join(' ');
    }

    void readMoney(const Incoming& incoming, Reading& reading) const override {
        const std::vector<JsonValue> items = adyenItems(incoming.body);
        const JsonValue& item = items.front();
        const QString code = reading.type = item["eventCode"].text();
        if (items.size() > 1)
            throw BadInput(
                fill("This delivery holds %1 items, where Adyen sends one. None was booked.", items.size()));
        const bool isManual = incoming.source->options.value("capture") == "manual";
        const QMap<QString, const char*> movements{{isManual ? "CAPTURE" : "AUTHORISATION", "payment"},
                                                   {"CAPTURE_FAILED", "payment"},
                                                   {"REFUND", "refund"},
                                                   {"REFUND_WITH_DATA", "refund"},
                                                   {"CANCEL_OR_REFUND", "refund"},
                                                   {"REFUND_FAILED", "refund"},
                                                   {"REFUNDED_REVERSED", "refund"},
                                                   {"CHARGEBACK", "dispute"},
                                                   {"SECOND_CHARGEBACK", "dispute"},
                                                   {"CHARGEBACK_REVERSED", "dispute"}};
        if (isRecapture(item) && isTrue(item["success"]))
            throw BadInput(fill("Adyen captured %1 again after a failure. Check it before posting.",
                                shortened(item["pspReference"].id())));
        if ((code == "VOID_PENDING_REFUND" || (code == "EXPIRE" && !isManual) ||
             code == "PREARBITRATION_LOST") &&
            isTrue(item["success"]))
            throw BadInput(fill("%1 may undo or move money that is booked. Check %2 before posting.", code,
                                shortened(item["originalReference"].optionalId())));
        const bool isPlainCancellation = code == "CANCELLATION" || code == "TECHNICAL_CANCEL";
        if ((!movements.contains(code) && !isPlainCancellation) || !isTrue(item["success"]))
            return;
        // Automatic capture books an authorisation, so what undoes one names it and not itself.
        const bool isCancellation =
            isPlainCancellation ||
            (code == "CANCEL_OR_REFUND" && item["additionalData"]["modification.action"].text() != "refund");
        if (isCancellation && isManual)
            return;
        QByteArray id = item[isCancellation || (code == "CAPTURE_FAILED" && !isManual) ? "originalReference"
                                                                                       : "pspReference"]
                            .id();
        if (code == "SECOND_CHARGEBACK")
            id += "/second";
        ClaimWriter claims(*incoming.source, reading, isCancellation ? "payment" : movements.value(code), id,
                           !isTrue(incoming.body["live"]), rfc3339In(item["eventDate"]));
        const Currency currency = Currency::of(item["amount"]["currency"].text());
        const Money amount =
            notNegative(Money::parse(item["amount"]["value"].digits(), currency, adyenDecimals(currency)));
        if (isCancellation || code.endsWith("_FAILED") || code.endsWith("_REVERSED"))
            claims.undone(amount, code);
        else
            claims.moved(amount, *reading.occurredAt, item["merchantReference"].textOr({}));
    }

private:
    // Adyen's booleans are strings.
    static bool isTrue(const JsonValue& field) {
        if (field.scalar() != "true" && field.scalar() != "false")
            field.fail("\"true\" or \"false\"");
        return field.scalar() == "true";
    }
};

} // namespace

const Sender& adyenSender() {
    static const AdyenSender sender;
    return sender;
}

} // namespace hl
