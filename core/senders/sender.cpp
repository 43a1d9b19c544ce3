#include "senders/sender.h"

#include "domain/outcome.h"
#include "senders/generic.h"
#include "senders/stripe.h"

#include <QMap>

namespace hl {

namespace {
const QMap<QString, const Sender*>& senders() {
    static const QMap<QString, const Sender*> all{{"generic", &genericSender()}, {"stripe", &stripeSender()}};
    return all;
}
} // namespace

Reading Sender::read(const QString& source, const Request& request, Instant arrival) const {
    try {
        const JsonDocument document(request.body);
        if (document.root().type() != JsonValue::Type::Object)
            throw BadInput("The body is not a JSON object.");
        const Incoming incoming{source, &request.headers, document.root(), arrival};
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
