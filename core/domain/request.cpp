#include "domain/request.h"

#include <QList>

namespace hl {

namespace {

auto hasName(QByteArrayView name) {
    return [name](const Headers::Field& field) {
        return field.name.size() == name.size() && field.name.compare(name, Qt::CaseInsensitive) == 0;
    };
}

QByteArray maskedTarget(const QByteArray& target) {
    const qsizetype query = target.indexOf('?') + 1;
    if (query == 0)
        return target;
    QByteArrayList pairs = target.mid(query).split('&');
    for (QByteArray& pair : pairs)
        if (const qsizetype equals = pair.indexOf('='); equals > 0 && namesCredential(pair.left(equals)))
            pair = pair.left(equals + 1) + Request::maskedValue;
    return target.left(query) + pairs.join('&');
}

} // namespace

bool namesCredential(const QByteArray& name) {
    static constexpr std::array<std::string_view, 9> words{
        "authorization", "cookie", "token", "secret", "password", "api-key", "api_key", "apikey", "auth-key"};
    const QByteArray lower = name.toLower();
    const std::string_view text(lower.constData(), size_t(lower.size()));
    return text == "key" || std::ranges::any_of(words, [&](std::string_view word) {
               return text.find(word) != std::string::npos;
           });
}

QByteArray Headers::value(QByteArrayView name) const {
    const auto found = std::ranges::find_if(m_fields, hasName(name));
    return found == m_fields.end() ? QByteArray() : found->value;
}

qsizetype Headers::count(QByteArrayView name) const {
    return std::ranges::count_if(m_fields, hasName(name));
}

void Headers::set(const QByteArray& name, const QByteArray& value) {
    remove(name);
    add(name, value);
}

void Headers::remove(QByteArrayView name) {
    std::erase_if(m_fields, hasName(name));
}

QByteArray Request::maskedHead() const {
    QByteArray head;
    head.reserve(256);
    head.append(method).append(' ').append(maskedTarget(target));
    for (const auto& [name, value] : headers)
        head.append('\n').append(name).append(": ").append(namesCredential(name) ? QByteArrayView(maskedValue)
                                                                                 : value);
    return head;
}

Request Request::fromHead(const QByteArray& head, QByteArray body) {
    const QByteArrayList lines = head.split('\n');
    const qsizetype space = lines[0].indexOf(' ');
    Request request{.method = lines[0].left(space), .target = lines[0].mid(space + 1), .body = std::move(body)};
    for (const QByteArray& line : lines.sliced(1)) {
        const qsizetype colon = line.indexOf(':');
        request.headers.add(line.left(colon), line.mid(colon + 2));
    }
    return request;
}

} // namespace hl
