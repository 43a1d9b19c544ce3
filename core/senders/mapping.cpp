#include "senders/mapping.h"

#include "senders/accounts.h"
#include "senders/data_file.h"

#include <QRegularExpression>

namespace hl {

namespace {

constexpr QLatin1String headerPrefix("header:");

QString placeIn(const DataField& field) {
    QString place = field.textOr({});
    if (place.startsWith(headerPrefix) && namesCredential(place.mid(headerPrefix.size()).toUtf8()))
        field.fail(Text::tr(
            "That header's name suggests a credential, so its value is not stored and cannot be read."));
    return place;
}

Mapping::Rule ruleIn(const DataField& field, const QString& type) {
    if (field.isObject()) {
        field.allowOnly({"debit", "credit", "movement"});
        return {field["movement"].textOr(type == "*" ? "payment" : type), field["debit"].text(),
                field["credit"].text()};
    }
    const QString movement = field.text().trimmed().toLower();
    if (!standardFlow(movement.toUtf8(), {}, {}))
        field.fail(Text::tr(
            "This must be payment, refund, fee, dispute or payout, or an object with debit and credit."));
    return {movement, {}, {}};
}

bool isSecondWord(const DataField& field, const char* usual, const char* other) {
    const QString word = field.textOr(usual).trimmed().toLower();
    if (word != usual && word != other)
        field.fail(fill(Text::tr("This must be %1 or %2."), usual, other));
    return word == other;
}

Mapping mappingIn(const DataField& root) {
    root.allowOnly(
        {"key", "type", "movement", "amount", "unit", "currency", "time", "description", "types", "signature"});
    Mapping mapping{.key = placeIn(root["key"]).split(u'\n'),
                    .type = placeIn(root["type"]),
                    .movement = placeIn(root["movement"]),
                    .amount = placeIn(root["amount"]),
                    .isInMinorUnits = isSecondWord(root["unit"], "major", "minor"),
                    .currency = placeIn(root["currency"]),
                    .time = placeIn(root["time"]),
                    .description = placeIn(root["description"])};
    const auto isFixed = [](const QString& place) {
        return !place.startsWith(u'/') && !place.startsWith(headerPrefix);
    };
    if (!mapping.movement.isEmpty() && isFixed(mapping.movement))
        root["movement"].fail(Text::tr("Give a JSON pointer such as /order/id, or header:NAME."));
    for (const QString& place : mapping.key)
        if (isFixed(place))
            root["key"].fail(
                Text::tr("Give a JSON pointer such as /event_id, or header:NAME, or a list of those."));
    for (const QString& type : root["types"].keys())
        mapping.types[type] = ruleIn(root["types"][type.toUtf8()], type);
    for (const char* needed : {"amount", "unit", "currency"})
        if (!mapping.types.isEmpty() && root[needed].isAbsent())
            root[needed].fail(Text::tr("This is missing."));
    if (const DataField signature = root["signature"]; !signature.isAbsent()) {
        signature.allowOnly({"header", "prefix", "encoding", "timestamp_header", "separator"});
        mapping.signature = {signature["header"].text().toUtf8(), signature["prefix"].textOr({}).toUtf8(),
                             isSecondWord(signature["encoding"], "hex", "base64"),
                             signature["timestamp_header"].textOr({}).toUtf8(),
                             signature["separator"].textOr(".").toUtf8()};
    }
    return mapping;
}

void addPlaces(const JsonValue& value, const QString& pointer, QMap<QString, QByteArray>& places) {
    constexpr qsizetype mostPlaces = 2000;
    if (places.size() >= mostPlaces)
        return;
    if (value.type() == JsonValue::Type::Array) {
        for (int index = 0; const JsonValue& item : value.items())
            addPlaces(item, pointer + u'/' + asText(index++), places);
    } else if (value.type() == JsonValue::Type::Object) {
        for (const QString& key : value.keys().mid(0, mostPlaces))
            addPlaces(value[key.toStdString()],
                      pointer + u'/' + QString(key).replace("~", "~0").replace("/", "~1"), places);
    } else if (!value.isAbsent()) {
        places[pointer] = value.scalar();
    }
}

} // namespace

Mapping Mapping::parse(const QByteArray& json) {
    Mapping mapping;
    DataField::withText(Text::tr("The mapping"), json,
                        [&](const DataField& root) { mapping = mappingIn(root); });
    return mapping;
}

QByteArray valueAt(const QString& place, const Incoming& incoming) {
    if (place.startsWith(headerPrefix)) {
        const QByteArray name = place.mid(headerPrefix.size()).trimmed().toUtf8();
        // CloudEvents may quote its headers, and percent-encodes them.
        return name.toLower().startsWith("ce-")
                   ? QByteArray::fromPercentEncoding(unquoted(incoming.header(name)))
                   : incoming.header(name);
    }
    if (!place.startsWith(u'/'))
        return place.toUtf8();
    JsonValue value = incoming.body;
    QByteArrayList steps = place.toUtf8().split('/').sliced(1);
    for (QByteArray& step : steps) {
        step.replace("~1", "/").replace("~0", "~");
        bool isIndex = false;
        const qulonglong index = step.toULongLong(&isIndex);
        if (value.type() == JsonValue::Type::Array && isIndex && index < value.items().size())
            value = value.items()[index];
        else
            value = value[std::string_view(step.constData(), size_t(step.size()))];
    }
    return value.scalar();
}

QMap<QString, QByteArray> placesIn(const Request& request) {
    QMap<QString, QByteArray> places;
    for (const auto& [name, value] : request.headers)
        if (value != Request::maskedValue)
            places[headerPrefix + asText(name.toLower())] = value;
    try {
        const JsonDocument document(request.body);
        addPlaces(document.root(), {}, places);
    } catch (const BadInput&) {
        return places; // Its headers are all that can be offered.
    }
    return places;
}

// They are copies if the bodies differ in nothing but the key itself and what describes a delivery.
std::optional<std::pair<size_t, size_t>> copiesWithDifferentKeys(const Mapping& mapping,
                                                                 const std::vector<Request>& requests) {
    static const QRegularExpression aboutDelivery(
        "^header:|attempt|retr|deliver|notification|request|sent|timestamp|pending|signature|trace|nonce",
        QRegularExpression::CaseInsensitiveOption);
    std::map<QByteArrayList, std::pair<size_t, QByteArrayList>> firstWith;
    for (size_t index = 0; index < requests.size(); ++index) {
        const QMap<QString, QByteArray> places = placesIn(requests[index]);
        QByteArrayList key;
        QByteArrayList rest;
        for (const QString& place : mapping.key)
            key << places.value(place.startsWith(headerPrefix) ? place.toLower() : place);
        for (auto place = places.begin(); place != places.end(); ++place)
            if (!mapping.key.contains(place.key()) && !aboutDelivery.match(place.key()).hasMatch())
                rest << place.key().toUtf8() << place.value();
        if (const auto& [first, firstKey] = firstWith.try_emplace(rest, index, key).first->second;
            firstKey != key)
            return std::pair(first, index);
    }
    return std::nullopt;
}

} // namespace hl
