#include "senders/signature.h"

#include "domain/digest.h"
#include "domain/outcome.h"

namespace hl {

QByteArray requireHeader(const Headers& headers, const char* name) {
    QByteArray value = headers.value(name);
    if (value.isEmpty())
        throw Rejection(401, fill("The %1 header is missing, and this source needs a signature.", name));
    return value;
}

void requireMatch(const QByteArrayList& offered, const QByteArrayList& secrets,
                  const std::function<QByteArray(const QByteArray&)>& signatureWith, const char* hint) {
    if (offered.isEmpty())
        throw Rejection(401, "The signature header holds no signature of a known version.");
    for (const QByteArray& secret : secrets) {
        const QByteArray expected = signatureWith(secret);
        if (std::ranges::any_of(offered,
                                [&](const QByteArray& one) { return equalInConstantTime(one, expected); }))
            return;
    }
    throw Rejection(
        401, fill("The signature does not match: the secret differs, or the body changed on the way.%1", hint));
}

std::pair<QByteArray, QByteArrayList> timedSignatures(const Headers& headers, const char* name, char separator,
                                                      const QByteArray& timeLabel,
                                                      const QByteArray& signatureLabel) {
    QByteArray time;
    QByteArrayList offered;
    for (const QByteArray& part : requireHeader(headers, name).split(separator)) {
        const QByteArray pair = part.trimmed();
        if (pair.startsWith(timeLabel))
            time = pair.mid(timeLabel.size());
        else if (pair.startsWith(signatureLabel))
            offered << pair.mid(signatureLabel.size());
    }
    if (time.isEmpty())
        throw Rejection(401, fill("The %1 header holds no timestamp.", name));
    return {time, offered};
}

void requireFresh(const QByteArray& unixSeconds, Instant arrival, bool futurePasses, qint64 toleranceSeconds) {
    bool isNumber = false;
    const auto signedAt = fromSeconds(unixSeconds.toLongLong(&isNumber));
    if (!isNumber || !signedAt)
        throw Rejection(401, "The signature's timestamp is not a time in Unix seconds.");
    const qint64 age = toSeconds(arrival) - toSeconds(*signedAt);
    if (age > toleranceSeconds || (!futurePasses && -age > toleranceSeconds))
        throw Rejection(
            401, fill("The signature is right but stale: its timestamp is %1 s %2, and the limit is %3 s.",
                      qAbs(age), age > 0 ? "old" : "ahead", toleranceSeconds));
}

} // namespace hl
