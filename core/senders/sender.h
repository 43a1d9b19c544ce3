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

// A setting that only some kinds of source have.
struct SourceOption {
    QString name;
    QString description;
    QString pattern; // What a value must match.
};

// A request that is being read.
struct Incoming {
    const Source* source;
    const Headers* headers;
    JsonValue body;
    Instant arrival;

    // Empty if absent. Throws BadInput if it is there twice, or is not UTF-8.
    [[nodiscard]] QByteArray header(const QByteArray& name) const;
};

// One kind of source. Pure functions, safe on any thread.
class Sender {
public:
    Sender() = default;
    Q_DISABLE_COPY_MOVE(Sender)
    virtual ~Sender() = default;

    [[nodiscard]] virtual std::vector<SourceOption> options() const { return {}; }
    // Throws BadInput if the source is not set up as this kind needs.
    virtual void checkSource(const Source& /*source*/) const {}

    // Throws BadInput if this kind's signatures cannot be made with `secret`.
    virtual void checkSecret(const QByteArray& /*secret*/) const {}
    // Throws a 401 Rejection that says which part failed.
    virtual void verify(const Source& source, const Request& request, const QByteArrayList& secrets,
                        Instant arrival) const = 0;
    virtual void sign(const Source& source, Request& request, const QByteArray& secret, Instant now) const = 0;

    [[nodiscard]] virtual QStringList draftTypes() const = 0;
    [[nodiscard]] virtual Request compose(const Source& source, const Draft& draft) const = 0;
    // Whether an event can say that it is only a test.
    [[nodiscard]] virtual bool hasTestEvents() const { return true; }
    // Whether two copies with the same body could still differ about money.
    [[nodiscard]] virtual bool readsHeaders() const { return false; }

    // Throws a 400 Rejection when the body is not JSON or has no key.
    [[nodiscard]] Reading read(const Source& source, const Request& request, Instant arrival) const;

protected:
    // An Error from the first rejects the request; from the second, it holds the event.
    virtual void readKey(const Incoming& incoming, Reading& reading) const = 0;
    virtual void readMoney(const Incoming& incoming, Reading& reading) const = 0;

    // Each returns the key, or throws BadInput saying where it should have been.
    static QByteArray keyInBody(const Incoming& incoming, const char* field);
    static QByteArray keyInHeader(const Incoming& incoming, const QByteArray& name);
};

QStringList senderKinds();
const Sender& senderOf(const QString& kind); // Throws BadInput.

// Each is in the file of its name.
const Sender& adyenSender();
const Sender& customSender();
const Sender& genericSender();
const Sender& paddleSender();
const Sender& razorpaySender();
const Sender& shopifySender();
const Sender& squareSender();
const Sender& stripeSender();

} // namespace hl
