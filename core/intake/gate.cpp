#include "intake/gate.h"

#include "http/server.h"
#include "senders/sender.h"

#include <QUrl>

namespace hl {

namespace {

// With no signature, the only proof of who is calling is that it is a plain program on this machine.
void checkIsLocalProgram(const Request& request, bool fromLoopback) {
    const auto refuse = [](const QString& cause) {
        throw Rejection(403,
                        cause + " An unsigned source takes requests only from programs on its own machine.");
    };
    if (!fromLoopback)
        refuse("This request came from another machine.");
    for (const auto& [name, value] : request.headers) {
        const QByteArray lower = name.toLower();
        if (lower == "origin" || lower == "sec-fetch-site")
            refuse(fill("The %1 header shows that a web page sent this request.", name));
        if (lower.contains("forwarded") || lower == "via" || lower.endsWith("-ip"))
            refuse(fill("The %1 header shows that a proxy or tunnel passed this request on.", shortened(name)));
        if (lower == "host" && (value.contains('@') || !http::isLoopback(QUrl("//" + asText(value)).host())))
            refuse(fill("The Host header names %1, which is not this machine.", shortened(value)));
    }
}

} // namespace

QString sourceNameIn(const QByteArray& target) {
    constexpr QByteArrayView prefix = "/hooks/";
    QByteArray path = target.left(target.indexOf('?') < 0 ? target.size() : target.indexOf('?'));
    if (path.endsWith('/'))
        path.chop(1);
    return path.startsWith(prefix) ? asText(path.mid(prefix.size())) : QString();
}

Origin originOf(const Request& request, bool fromLoopback) {
    const QByteArray claimed = fromLoopback ? request.headers.value(originHeader) : QByteArray();
    if (claimed == nameOf(Origin::Replayed))
        return Origin::Replayed;
    return claimed == nameOf(Origin::Composed) ? Origin::Composed : Origin::Live;
}

Gate::Gate(const std::vector<Source>& sources, const SecretLookup& lookup) {
    for (const Source& source : sources) {
        Entrance& entrance = m_entrances[source.name];
        entrance.source = source;
        try {
            senderOf(source.kind).checkSource(source);
            if (source.isSigned)
                entrance.secrets = usableSecrets(source, lookup);
        } catch (const Error& error) {
            entrance.unusableBecause = error.message();
        }
    }
}

Arrival Gate::admit(const Request& request, bool fromLoopback, Instant now) const {
    const QString name = sourceNameIn(request.target);
    const auto entrance = m_entrances.constFind(name);
    if (entrance == m_entrances.cend())
        throw Rejection(404, name.isEmpty() ? "Webhooks are received at /hooks/NAME, where NAME is a source."
                                            : fill("There is no source named \"%1\".", shortened(name)));
    if (request.method != "POST" && request.method != "PUT")
        throw Rejection(405, "Webhooks are sent with POST or PUT.");
    // Our fault and not the sender's, so it is asked to try again.
    if (!entrance->unusableBecause.isEmpty())
        throw Rejection(503, entrance->unusableBecause);
    if (entrance->source.isSigned)
        senderOf(entrance->source.kind).verify(entrance->source, request, entrance->secrets, now);
    else
        checkIsLocalProgram(request, fromLoopback);
    if (const QByteArray coding = request.headers.value("Content-Encoding").toLower();
        !coding.isEmpty() && coding != "identity" && coding != "utf-8")
        throw Rejection(400, fill("The body is compressed with %1. Send plain JSON.", shortened(coding)));

    Arrival arrival = Arrival::of(entrance->source, request, now);
    arrival.origin = originOf(request, fromLoopback);
    arrival.mayBook = arrival.origin == Origin::Live || request.headers.value(bookHeader) == "yes";
    return arrival;
}

} // namespace hl
