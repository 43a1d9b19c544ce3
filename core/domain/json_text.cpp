#include "domain/json_text.h"

#include "domain/text.h"

namespace hl {

// printable() writes its escapes as JSON does, and covers all that JSON needs and a terminal fears.
Json::Json(const QString& string)
    : text('"' + printable(QString(string).replace(u'\\', "\\\\").replace(u'"', "\\\"")).toUtf8() + '"') {}

Json Json::object(const std::vector<Field>& fields) {
    Json object(nullptr);
    object.text = "{";
    for (const auto& [name, value] : fields)
        object.text.append(object.text.size() > 1 ? ",\"" : "\"").append(name).append("\":").append(value.text);
    object.text += '}';
    return object;
}

Json postingJson(const Posting& posting) {
    return Json::object({{"account", posting.account},
                         {"currency", posting.amount.currency.code()},
                         {"amount", posting.amount}});
}

std::vector<Json::Field> entryFields(const Entry& entry) {
    return {{"entry", entry.id},
            {"recorded_at", entry.recordedAt},
            {"effective_at", entry.effectiveAt},
            {"description", entry.description},
            {"voids", Json::orNull(entry.voids)},
            {"replaces", Json::orNull(entry.replaces)},
            {"reason", Json::orNull(entry.reason)},
            {"by", Json::orNull(entry.person)},
            {"source", Json::orNull(entry.source)},
            {"movement", Json::orNull(asText(entry.movement.id))},
            {"delivery", Json::orNull(entry.delivery)},
            {"postings", Json::array(entry.postings, postingJson)}};
}

} // namespace hl
