#include "intake/replay.h"

#include "intake/gate.h"
#include "ledger/setup.h"

#include <QEventLoop>
#include <QJsonDocument>
#include <QRegularExpression>

#include <random>

namespace hl {

Outbound replayOf(Store& store, DeliveryId delivery) {
    const Request stored = readRequest(store, delivery);
    const Delivery about = readDelivery(store, delivery);
    if (!about.isWhole || about.reply.status == 413 || about.reply.status == 408)
        throw Refusal(
            fill(Text::tr("Delivery %1 was rejected, and only part of its body was kept."), delivery));
    Outbound outbound{sourceNamed(store, about.source),
                      {.method = stored.method == "PUT" ? "PUT" : "POST", .body = stored.body}};
    static const QRegularExpression aboutTheConnection("^(host|content-length|transfer-encoding|connection|"
                                                       "keep-alive|expect|via|hookledger-.*|.*forwarded.*)$",
                                                       QRegularExpression::CaseInsensitiveOption);
    for (const auto& [name, value] : stored.headers)
        if (value != Request::maskedValue && !aboutTheConnection.match(asText(name)).hasMatch())
            outbound.request.headers.add(name, value);
    return outbound;
}

Outbound composed(const Source& source, const Draft& draft) {
    Request request = senderOf(source.kind).compose(source, draft);
    request.headers.set("Content-Type", "application/json");
    return {source, request, Origin::Composed};
}

bool wouldBook(Store& store, const Outbound& outbound) {
    try {
        const Reading reading =
            senderOf(outbound.source.kind).read(outbound.source, outbound.request, systemNow());
        return holderOfKey(store, outbound.source.name, reading.key) == 0;
    } catch (const Rejection&) {
        return false;
    }
}

QUrl addressFor(QUrl url, const Source& source) {
    url.setPath("/hooks/" + source.name);
    return url;
}

std::pair<QUrl, Request> Volley::prepared(const Outbound& outbound) const {
    Request request = outbound.request;
    if (isToOwnLedger)
        request.headers.set(originHeader, nameOf(outbound.origin));
    if (isToOwnLedger && mayBook)
        request.headers.set(bookHeader, "yes");
    if (const QByteArray secret = secrets ? secrets(outbound.source).value(0) : QByteArray(); !secret.isEmpty())
        senderOf(outbound.source.kind).sign(outbound.source, request, secret, systemNow());
    return {isToOwnLedger && url.path().size() <= 1 ? addressFor(url, outbound.source) : url, request};
}

// To curl, a leading @ in a header or in --data-binary names a file to read.
QString curlCommand(const QUrl& url, const Request& request) {
    QStringList parts{"curl -i " + shellQuoted(url.toEncoded())};
    if (request.method == "PUT")
        parts << "-X PUT";
    for (const auto& [name, value] : request.headers)
        parts << "-H " + shellQuoted(QByteArray(name).replace('@', "") + ": " + value);
    parts << "--data-raw " + shellQuoted(request.body);
    return parts.join(" \\\n  ");
}

std::vector<http::Response> fire(const Volley& volley, const Progress& progress) {
    const qint64 total = std::ssize(volley.outbounds) * volley.copies;
    if (const qint64 most = volley.atOnce ? Volley::maxAtOnce : Volley::maxRequests; total < 1 || total > most)
        throw BadInput(fill(Text::tr("That is %1 requests. Send between 1 and %2."), total, most));
    std::vector<const Outbound*> order;
    for (const Outbound& outbound : volley.outbounds)
        order.insert(order.end(), size_t(volley.copies), &outbound);
    if (volley.shuffled)
        std::ranges::shuffle(order, std::mt19937_64(systemRandom()));

    std::vector<http::Response> responses(order.size());
    QEventLoop loop;
    http::Client client(std::chrono::seconds(15));
    qint64 waiting = 0;
    const auto keep = [&](size_t index, const http::Response& response) {
        responses[index] = response;
        if (--waiting == 0)
            loop.quit();
    };
    if (volley.atOnce) {
        std::vector<std::pair<QUrl, Request>> requests;
        for (const Outbound* outbound : order)
            requests.push_back(volley.prepared(*outbound));
        waiting = total;
        client.sendTogether(requests, keep);
        loop.exec();
    }
    for (size_t i = 0; !volley.atOnce && i < order.size(); ++i) {
        progress(qint64(i), total);
        waiting = 1;
        const auto [url, request] = volley.prepared(*order[i]);
        client.send(url, request, std::bind_front(keep, i));
        loop.exec();
    }
    return responses;
}

QString describeResponse(const http::Response& response) {
    if (response.status == 0)
        return response.error;
    const QString problem = QJsonDocument::fromJson(response.body)["detail"].toString();
    const bool isDuplicate = response.headers.value("Idempotent-Replayed") == "true";
    return fill("%1 %2%3", response.status, isDuplicate ? Text::tr("duplicate of ") : QString(),
                shortened((problem.isEmpty() ? asText(response.body.left(1000)) : problem).simplified(), 200));
}

} // namespace hl
