#include "domain/digest.h"
#include "senders/accounts.h"
#include "senders/claim_writer.h"
#include "senders/mapping.h"
#include "senders/signature.h"

#include <QRegularExpression>

namespace hl {

namespace {

const Mapping& mappingOf(const Source& source) {
    thread_local QHash<QByteArray, std::shared_ptr<const Mapping>> parsed;
    if (source.mapping.isEmpty())
        throw BadInput(
            "This source has no mapping yet, so the event has no key. The request is kept for building one.");
    if (!parsed.contains(source.mapping))
        parsed[source.mapping] = std::make_shared<Mapping>(Mapping::parse(source.mapping));
    return *parsed[source.mapping];
}

QByteArray customSignature(const Mapping::Signature& scheme, const QByteArray& secret, const Request& request) {
    const QByteArray time = scheme.timestampHeader.isEmpty()
                                ? QByteArray()
                                : request.headers.value(scheme.timestampHeader) + scheme.separator;
    const QByteArray digest = hmacSha256(secret, {time, request.body});
    return scheme.prefix + (scheme.isBase64 ? digest.toBase64() : digest.toHex());
}

QByteArray requiredAt(const QString& place, const Incoming& incoming) {
    QByteArray value = valueAt(place, incoming);
    if (value.isEmpty())
        throw BadInput(fill("The event has nothing at %1.", place));
    return value;
}

QString accountFrom(const QString& pattern, const Incoming& incoming) {
    static const QRegularExpression braces(R"(\{([^}]*)\})");
    QString account;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : braces.globalMatch(pattern)) {
        account +=
            pattern.mid(done, match.capturedStart() - done) + asText(requiredAt(match.captured(1), incoming));
        done = match.capturedEnd();
    }
    account += pattern.mid(done);
    checkAccountName(account);
    return account;
}

class CustomSender final : public Sender {
public:
    [[nodiscard]] bool readsHeaders() const override { return true; }
    [[nodiscard]] bool hasTestEvents() const override { return false; }

    void checkSource(const Source& source) const override {
        const bool hasScheme =
            !source.mapping.isEmpty() && Mapping::parse(source.mapping).signature.has_value();
        if (source.isSigned && !hasScheme)
            throw BadInput(Text::tr("A signed custom source needs a mapping with a \"signature\"."));
    }

    void verify(const Source& source, const Request& request, const QByteArrayList& secrets,
                Instant arrival) const override {
        const Mapping::Signature scheme = mappingOf(source).signature.value_or(Mapping::Signature());
        const QByteArray time = scheme.timestampHeader.isEmpty()
                                    ? QByteArray()
                                    : requireHeader(request.headers, scheme.timestampHeader);
        requireMatch({requireHeader(request.headers, scheme.header)}, secrets,
                     [&](const QByteArray& secret) { return customSignature(scheme, secret, request); });
        if (!time.isEmpty())
            requireFresh(time, arrival, false);
    }

    void sign(const Source& source, Request& request, const QByteArray& secret, Instant now) const override {
        const std::optional<Mapping::Signature>& scheme = mappingOf(source).signature;
        if (!scheme)
            throw BadInput(Text::tr("This source's mapping has no \"signature\", so it cannot sign."));
        if (!scheme->timestampHeader.isEmpty())
            request.headers.set(scheme->timestampHeader, QByteArray::number(toSeconds(now)));
        request.headers.set(scheme->header, customSignature(*scheme, secret, request));
    }

    // The format is the user's own, so the way to make an event is to replay an edited one.
    [[nodiscard]] QStringList draftTypes() const override { return {}; }
    [[nodiscard]] Request compose(const Source& /*source*/, const Draft& /*draft*/) const override {
        throw Refusal(
            Text::tr("A custom source has no template. Send it one of your own events, then replay that."));
    }

protected:
    void readKey(const Incoming& incoming, Reading& reading) const override {
        QByteArrayList parts;
        for (const QString& place : mappingOf(*incoming.source).key) {
            if ((parts << valueAt(place, incoming)).back().isEmpty() || !parts.back().isValidUtf8())
                throw BadInput(fill("The event has no key at %1.", place));
            if (mappingOf(*incoming.source).key.size() > 1)
                parts.back().replace('%', "%25").replace(' ', "%20");
        }
        reading.key = parts.join(' ');
    }

    void readMoney(const Incoming& incoming, Reading& reading) const override {
        const Mapping& mapping = mappingOf(*incoming.source);
        reading.type = mapping.type.isEmpty() ? "event" : asText(requiredAt(mapping.type, incoming));
        if (!mapping.types.contains(reading.type) && !mapping.types.contains("*"))
            return;
        const Mapping::Rule rule = mapping.types.value(reading.type, mapping.types.value("*"));
        const QByteArray type = rule.movement.toUtf8();
        const QByteArray id = mapping.movement.isEmpty() ? reading.key : requiredAt(mapping.movement, incoming);
        reading.movement = {tokenFor(incoming.source->name, type, id), type, id};
        reading.occurredAt = mapping.time.isEmpty()
                                 ? incoming.arrival
                                 : parseMachineTime(asText(requiredAt(mapping.time, incoming)));
        if (!reading.occurredAt)
            throw BadInput(
                fill("What is at %1 is not an RFC 3339 time, or Unix seconds or milliseconds.", mapping.time));
        const Currency currency =
            reading.currency.emplace(Currency::of(asText(requiredAt(mapping.currency, incoming))));
        const Money amount = Money::parse(requiredAt(mapping.amount, incoming).toStdString(), currency,
                                          mapping.isInMinorUnits ? currency.digits() : 0);
        if (amount.minor <= 0)
            throw BadInput(fill("The amount %1 must be above zero.", amount.withCode()));
        const Flow flow =
            rule.debit.isEmpty()
                ? standardFlow(type, incoming.source->name, amount).value_or(Flow())
                : Flow{accountFrom(rule.debit, incoming), accountFrom(rule.credit, incoming), amount};
        reading.claims.push_back({ClaimKind::Moved, reading.movement, flow, *reading.occurredAt,
                                  *reading.occurredAt, asText(valueAt(mapping.description, incoming))});
    }
};

} // namespace

const Sender& customSender() {
    static const CustomSender sender;
    return sender;
}

} // namespace hl
