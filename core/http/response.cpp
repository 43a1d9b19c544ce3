#include "http/response.h"

#include "http/parser.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace hl::http {

Response Response::json(int status, QByteArray body) {
    static const Headers headers{{"Content-Type", "application/json"}};
    return {status, headers, std::move(body), {}};
}

Response Response::problem(int status, const QString& cause) {
    QJsonObject problem{
        {"title", QString::fromLatin1(reasonPhrase(status))}, {"status", status}, {"detail", cause}};
    Headers headers{{"Content-Type", "application/problem+json"}};
    if (status == 503)
        headers.add("Retry-After", "5");
    else
        problem["outcome"] = "rejected";
    if (status == 405)
        headers.add("Allow", "POST, PUT");
    return {status, headers, QJsonDocument(problem).toJson(QJsonDocument::Compact), {}};
}

} // namespace hl::http
