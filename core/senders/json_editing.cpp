#include "senders/json_editing.h"

#include "domain/error.h"
#include "domain/text.h"
#include "senders/json.h"

#include <simdjson.h>

namespace hl {

namespace {
// Where the value starts, and its length.
std::pair<qsizetype, qsizetype> placeOf(const QByteArray& json, const QString& pointer) {
    const JsonDocument check(json);
    simdjson::ondemand::parser parser;
    const qsizetype mark = json.startsWith("\xef\xbb\xbf") ? 3 : 0;
    const simdjson::padded_string padded(json.constData() + mark, size_t(json.size() - mark));
    simdjson::ondemand::document document = parser.iterate(padded);
    std::string_view token;
    if (!pointer.startsWith(u'/') ||
        document.at_pointer(pointer.toStdString()).raw_json_token().get(token) != simdjson::SUCCESS ||
        token.starts_with('{') || token.starts_with('['))
        throw BadInput(fill(Text::tr("The body has no text or number at %1. A pointer looks like /data/id."),
                            shortened(pointer)));
    return {mark + (token.data() - padded.data()), QByteArrayView(token).trimmed().size()};
}
} // namespace

QByteArray scalarAt(const QByteArray& json, const QString& pointer) {
    const auto [start, length] = placeOf(json, pointer);
    return json.sliced(start, length);
}

QByteArray withScalarAt(QByteArray json, const QString& pointer, const QByteArray& written) {
    const auto [start, length] = placeOf(json, pointer);
    return json.replace(start, length, written);
}

QByteArray withoutField(QByteArray json, const QString& pointer) {
    const auto [start, length] = placeOf(json, pointer);
    if (!json.first(start).trimmed().endsWith(':'))
        return json.replace(start, length, "null");
    const qsizetype name = json.lastIndexOf('"', json.lastIndexOf('"', start - 1) - 1);
    QByteArray before = json.first(name).trimmed();
    QByteArray after = json.sliced(start + length).trimmed();
    if (after.startsWith(','))
        after.remove(0, 1);
    else if (before.endsWith(','))
        before.chop(1);
    return before + after;
}

} // namespace hl
