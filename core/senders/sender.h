#pragma once

#include "domain/request.h"
#include "domain/source.h"
#include "senders/json.h"
#include "senders/reading.h"

namespace hl {

// What a made-up event is to say: for the composer, the demo and the sample.
struct Draft {
    QString type = "payment"; // One of Sender::draftTypes().
    QByteArray key;
    QByteArray movement;
    Money amount;
    Instant at;
    QString description;
    QByteArray parent;   // The payment that a refund or dispute is of, or the event that a void undoes.
    bool isTest = false; // A payment that books under "Test:", apart from real money.
};

// One kind of source. Pure functions, safe on any thread.
class Sender {
public:
    Sender() = default;
    Q_DISABLE_COPY_MOVE(Sender)
    virtual ~Sender() = default;

    // Throws BadInput if this kind's signatures cannot be made with `secret`.
    virtual void checkSecret(const QByteArray& secret) const = 0;
    // Throws a 401 Rejection that says which part failed.
    virtual void verify(const Request& request, const QByteArrayList& secrets, Instant arrival) const = 0;
    virtual void sign(Request& request, const QByteArray& secret, Instant now) const = 0;

    [[nodiscard]] virtual QStringList draftTypes() const = 0;
    [[nodiscard]] virtual QByteArray compose(const Draft& draft) const = 0;

    // Throws a 400 Rejection when the body is not JSON or has no key.
    [[nodiscard]] Reading read(const QString& source, const Request& request, Instant arrival) const;

protected:
    struct Incoming {
        QString source;
        const Headers* headers;
        JsonValue body;
        Instant arrival;
    };
    // An Error from the first rejects the request; from the second, it holds the event.
    virtual void readKey(const Incoming& incoming, Reading& reading) const = 0;
    virtual void readMoney(const Incoming& incoming, Reading& reading) const = 0;
};

QStringList senderKinds();
const Sender& senderOf(const QString& kind); // Throws BadInput.

} // namespace hl
