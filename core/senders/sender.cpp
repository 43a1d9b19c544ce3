#include "senders/sender.h"

#include "domain/outcome.h"

#include <QMap>

namespace hl {

namespace {
const QMap<QString, const Sender*>& senders() {
    static const QMap<QString, const Sender*> all{
        {"adyen", &adyenSender()},   {"custom", &customSender()},     {"generic", &genericSender()},
        {"paddle", &paddleSender()}, {"razorpay", &razorpaySender()}, {"shopify", &shopifySender()},
        {"square", &squareSender()}, {"stripe", &stripeSender()}};
    return all;
}
} // namespace

QByteArray Incoming::header(const QByteArray& name) const {
    if (headers->count(name) > 1)
        throw BadInput(fill("The %1 header appears twice.", name));
    QByteArray value = headers->value(name);
    if (!value.isValidUtf8())
        throw BadInput(fill("The %1 header is not UTF-8.", name));
    return value;
}

QByteArray Sender::keyInBody(const Incoming& incoming, const char* field) {
    if (incoming.body[field].isAbsent())
        throw BadInput(
            fill("The event has no key: a %1 event carries it as \"%2\".", incoming.source->kind, field));
    return incoming.body[field].id();
}

QByteArray Sender::keyInHeader(const Incoming& incoming, const QByteArray& name) {
    QByteArray key = incoming.header(name);
    if (key.isEmpty())
        throw BadInput(
            fill("The event has no key: a %1 event carries it in the %2 header.", incoming.source->kind, name));
    return key;
}

Reading Sender::read(const Source& source, const Request& request, Instant arrival) const {
    try {
        const JsonDocument document(request.body);
        if (document.root().type() != JsonValue::Type::Object)
            throw BadInput("The body is not a JSON object.");
        const Incoming incoming{&source, &request.headers, document.root(), arrival};
        Reading reading;
        readKey(incoming, reading);
        try {
            readMoney(incoming, reading);
        } catch (const Error& error) {
            reading.claims.clear();
            reading.expectation.reset();
            reading.heldBecause = error.message();
        }
        return reading;
    } catch (const BadInput& error) {
        throw Rejection(400, error.message());
    }
}

QStringList senderKinds() {
    return senders().keys();
}

const Sender& senderOf(const QString& kind) {
    if (const Sender* sender = senders().value(kind))
        return *sender;
    throw BadInput(fill(Text::tr("\"%1\" is not a kind of source. The kinds are: %2."), shortened(kind),
                        senderKinds().join(", ")));
}

} // namespace hl
