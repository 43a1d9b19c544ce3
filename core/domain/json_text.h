#pragma once

#include "domain/entry.h"

#include <concepts>

namespace hl {

// JSON text to print or send. Unlike QJsonObject it keeps fields in the order they are written.
struct Json {
    using Field = std::pair<const char*, Json>;

    // Implicit, so that an object reads as a list of its fields.
    Json(std::nullptr_t /*null*/) : text("null") {}
    Json(bool flag) : text(flag ? "true" : "false") {}
    Json(std::integral auto number) : text(QByteArray::number(qint64(number))) {}
    Json(const QString& string);
    Json(const QByteArray& utf8) : Json(QString::fromUtf8(utf8)) {}
    Json(const char* utf8) : Json(QString::fromUtf8(utf8)) {}
    Json(Instant at) : Json(toRfc3339(at)) {}
    Json(std::optional<Instant> at) : Json(at && at != endOfTime ? Json(*at) : Json(nullptr)) {}
    Json(Money money) : Json(money.plain()) {}

    static Json object(const std::vector<Field>& fields);
    static Json orNull(qint64 id) { return id == 0 ? Json(nullptr) : Json(id); }
    static Json orNull(const QString& string) { return string.isEmpty() ? Json(nullptr) : Json(string); }

    template <class Items, class Convert = std::identity>
    static Json array(const Items& items, Convert convert = {}) {
        Json list(nullptr);
        list.text = "[";
        for (const auto& item : items)
            list.text.append(list.text.size() > 1 ? "," : "").append(Json(convert(item)).text);
        list.text += ']';
        return list;
    }

    QByteArray text;
};

Json postingJson(const Posting& posting);

// The fields of an entry that never change. Messages carry them, so their text must stay the same too.
std::vector<Json::Field> entryFields(const Entry& entry);

} // namespace hl
