#include "senders/standard_webhooks.h"

#include "domain/digest.h"
#include "domain/error.h"
#include "domain/text.h"
#include "senders/signature.h"

#include <QRandomGenerator>

namespace hl::standard_webhooks {

namespace {

QByteArray keyOf(const QByteArray& secret) {
    const auto key = QByteArray::fromBase64Encoding(secret.startsWith("whsec_") ? secret.mid(6) : secret,
                                                    QByteArray::AbortOnBase64DecodingErrors);
    if (!key || key.decoded.isEmpty())
        throw BadInput(
            Text::tr("A Standard Webhooks secret is whsec_ followed by base64, and this one is not."));
    return *key;
}

QByteArray signatureOf(const QByteArray& secret, const QByteArray& id, const QByteArray& time,
                       const QByteArray& body) {
    return hmacSha256(keyOf(secret), {id, ".", time, ".", body}).toBase64();
}

bool usesSvixNames(const Headers& headers) {
    return headers.count("webhook-id") == 0 && headers.count("svix-id") > 0;
}

} // namespace

QByteArray newSecret() {
    std::array<quint32, 6> bits{};
    QRandomGenerator::system()->fillRange(bits.data(), bits.size());
    return "whsec_" + QByteArray(reinterpret_cast<const char*>(bits.data()), sizeof bits).toBase64();
}

void checkSecret(const QByteArray& secret) {
    keyOf(secret);
}

const char* idHeader(const Headers& headers) {
    return usesSvixNames(headers) ? "svix-id" : "webhook-id";
}

void verify(const Request& request, const QByteArrayList& secrets, Instant arrival) {
    const bool svix = usesSvixNames(request.headers);
    const QByteArray signatures = requireHeader(request.headers, svix ? "svix-signature" : "webhook-signature");
    const QByteArray time = requireHeader(request.headers, svix ? "svix-timestamp" : "webhook-timestamp");
    const QByteArray id = requireHeader(request.headers, idHeader(request.headers));
    QByteArrayList offered;
    for (const QByteArray& signature : signatures.split(' '))
        if (signature.startsWith("v1,"))
            offered << signature.mid(3);
    requireMatch(offered, secrets,
                 [&](const QByteArray& secret) { return signatureOf(secret, id, time, request.body); });
    requireFresh(time, arrival, false);
}

void sign(Request& request, const QByteArray& id, const QByteArray& secret, Instant now) {
    const QByteArray time = QByteArray::number(toSeconds(now));
    request.headers.set("webhook-id", id);
    request.headers.set("webhook-timestamp", time);
    if (!secret.isEmpty())
        request.headers.set("webhook-signature", "v1," + signatureOf(secret, id, time, request.body));
}

} // namespace hl::standard_webhooks
