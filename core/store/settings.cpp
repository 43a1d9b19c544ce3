#include "store/settings.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace hl {

QString readSetting(Database& database, const QString& name) {
    Rows rows =
        database.query("SELECT value FROM setting WHERE name = ? ORDER BY position DESC LIMIT 1", {name});
    return rows.next() ? rows.text(0) : QString();
}

void appendSetting(Transaction& transaction, const QString& name, const QString& value) {
    if (readSetting(transaction.store(), name) != value)
        transaction.append(Fact::Setting, {name, value});
}

std::vector<Source> readSources(Database& database) {
    std::vector<Source> sources;
    Rows rows = database.query("SELECT substr(name, 8), value, max(position) FROM setting"
                               " WHERE name GLOB 'source.*' GROUP BY name ORDER BY name");
    while (rows.next()) {
        const QJsonObject object = QJsonDocument::fromJson(rows.bytes(1)).object();
        sources.push_back({rows.text(0), object["kind"].toString(), object["signed"].toBool(true),
                           object["secret_env"].toVariant().toStringList()});
    }
    return sources;
}

void appendSource(Transaction& transaction, const Source& source) {
    const QJsonObject object{{"kind", source.kind},
                             {"signed", source.isSigned},
                             {"secret_env", QJsonArray::fromStringList(source.secretVariables)}};
    appendSetting(transaction, "source." + source.name, QJsonDocument(object).toJson(QJsonDocument::Compact));
}

qint64 settingsRevision(Database& database) {
    return database.integer("SELECT count(*) FROM setting").value_or(0);
}

} // namespace hl
