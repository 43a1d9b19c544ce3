#include "senders/data_file.h"
#include "domain/open_ledgers.h"

#include <QFile>
#include <QFileInfo>

namespace hl {

using Type = JsonValue::Type;

QByteArray DataField::contentsOf(const QString& path) {
    constexpr qint64 largest = 1 << 20;
    checkIsNotOpenLedger(path);
    QFile file(path);
    if (!file.open(QFile::ReadOnly))
        throw BadInput(fill(Text::tr("Cannot read %1: %2."), path, file.errorString()));
    QByteArray bytes = file.read(largest + 1);
    if (bytes.size() > largest)
        throw BadInput(fill(Text::tr("%1 is larger than 1 MiB."), path));
    return bytes;
}

void DataField::withFile(const QString& path, const std::function<void(const DataField&)>& use) {
    withText(QFileInfo(path).fileName(), contentsOf(path), use);
}

void DataField::withText(const QString& name, const QByteArray& json,
                         const std::function<void(const DataField&)>& use) {
    try {
        const JsonDocument document(json);
        use({document.root(), {}});
    } catch (const BadInput& error) {
        throw BadInput(fill("%1: %2", name, error.message().replace("The body", "It")));
    }
}

QStringList DataField::keys() const {
    if (!isAbsent() && !isObject())
        fail(Text::tr("This must be an object."));
    return m_value.keys();
}

void DataField::fail(const QString& cause) const {
    throw BadInput(m_path.isEmpty() ? cause : m_path + ": " + cause);
}

DataField DataField::operator[](const char* key) const {
    return {m_value[key], m_path.isEmpty() ? key : m_path + u'.' + key};
}

std::vector<DataField> DataField::items(qsizetype most) const {
    std::vector<DataField> fields;
    if (isAbsent())
        return fields;
    if (m_value.type() != Type::Array || std::ssize(m_value.items()) > most)
        fail(fill(Text::tr("This must be a list of at most %1."), most));
    for (const JsonValue& item : m_value.items())
        fields.emplace_back(item, fill("%1[%2]", m_path, fields.size()));
    return fields;
}

void DataField::allowOnly(const QStringList& keys) const {
    if (!isObject())
        fail(Text::tr("This must be an object."));
    for (const QString& key : m_value.keys())
        if (!keys.contains(key))
            fail(fill(Text::tr("\"%1\" is not a field here. The fields are: %2."), shortened(key),
                      keys.join(", ")));
}

QString DataField::text() const {
    if (m_value.type() == Type::Number)
        return QString::fromLatin1(m_value.digits().data(), std::ssize(m_value.digits()));
    if (m_value.type() == Type::String)
        return m_value.text();
    if (m_value.type() != Type::Array)
        fail(isAbsent() ? Text::tr("This is missing.") : Text::tr("This must be text."));
    QStringList lines;
    for (const DataField& line : items(1000))
        lines << line.text();
    return lines.join(u'\n');
}

bool DataField::flagOr(bool otherwise) const {
    if (!isAbsent() && m_value.type() != Type::Bool)
        fail(Text::tr("This must be true or false."));
    return isAbsent() ? otherwise : m_value.flag();
}

qint64 DataField::number(qint64 least, qint64 most, std::optional<qint64> otherwise) const {
    if (isAbsent() && otherwise)
        return *otherwise;
    bool isNumber = false;
    const qint64 value = m_value.type() == Type::Number ? text().toLongLong(&isNumber) : 0;
    if (!isNumber || value < least || value > most)
        fail(fill(Text::tr("This must be a whole number from %1 to %2."), least, most));
    return value;
}

} // namespace hl
