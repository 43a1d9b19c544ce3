#include "store/settings.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace hl {

namespace {

QJsonObject asObject(const QMap<QString, QString>& texts) {
    QJsonObject object;
    for (auto pair = texts.begin(); pair != texts.end(); ++pair)
        object[pair.key()] = pair.value();
    return object;
}

QMap<QString, QString> asTexts(const QJsonObject& object) {
    QMap<QString, QString> texts;
    for (const QString& key : object.keys())
        texts[key] = object[key].toString();
    return texts;
}

Source sourceFrom(const QString& name, const QByteArray& json) {
    const QJsonObject object = QJsonDocument::fromJson(json).object();
    return {name,
            object["kind"].toString(),
            object["signed"].toBool(true),
            object["secret_env"].toVariant().toStringList(),
            asTexts(object["options"].toObject()),
            asTexts(object["accounts"].toObject()),
            object["mapping"].toString().toUtf8()};
}

} // namespace

QString readSetting(Database& database, const QString& name) {
    Rows rows =
        database.query("SELECT value FROM setting WHERE name = ? ORDER BY position DESC LIMIT 1", {name});
    return rows.next() ? rows.text(0) : QString();
}

void appendSetting(Transaction& transaction, const QString& name, const QString& value) {
    if (readSetting(transaction.store(), name) != value)
        transaction.append(Fact::Setting, {name, transaction.world().now(), value});
}

std::vector<Source> readSources(Database& database) {
    std::vector<Source> sources;
    Rows rows = database.query("SELECT substr(name, 8), value, max(position) FROM setting WHERE name GLOB "
                               "'source.*' GROUP BY name ORDER BY name");
    while (rows.next())
        sources.push_back(sourceFrom(rows.text(0), rows.bytes(1)));
    return sources;
}

std::vector<SourceVersion> sourceHistory(Database& database, const QString& name) {
    std::vector<SourceVersion> versions;
    Rows rows = database.query(
        "SELECT value, position, changed_at FROM setting WHERE name = ? ORDER BY position", {"source." + name});
    while (rows.next())
        versions.push_back({sourceFrom(name, rows.bytes(0)), rows.integer(1), rows.instant(2)});
    return versions;
}

void appendSource(Transaction& transaction, const Source& source) {
    const QJsonObject object{{"kind", source.kind},
                             {"signed", source.isSigned},
                             {"secret_env", QJsonArray::fromStringList(source.secretVariables)},
                             {"options", asObject(source.options)},
                             {"accounts", asObject(source.accounts)},
                             {"mapping", asText(source.mapping)}};
    appendSetting(transaction, "source." + source.name, QJsonDocument(object).toJson(QJsonDocument::Compact));
}

std::optional<Span> reconstructedSpan(Database& database) {
    const QString text = readSetting(database, setting::history);
    const auto first = text.isEmpty() ? std::nullopt : parseRfc3339(text.section(u' ', 0, 0));
    return first ? std::optional(Span(*first, parseRfc3339(text.section(u' ', 1)).value_or(*first)))
                 : std::nullopt;
}

Instant ledgerBeginning(Database& database) {
    const Instant created = fromMicros(
        database.integer("SELECT min(changed_at) FROM setting WHERE name = ?", {setting::zone}).value_or(0));
    const std::optional<Span> history = reconstructedSpan(database);
    return history ? std::min(created, history->first) : created;
}

qint64 settingsRevision(Database& database) {
    return database.integer("SELECT count(*) FROM setting").value_or(0);
}

} // namespace hl
