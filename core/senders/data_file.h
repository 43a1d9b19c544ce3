#pragma once

#include "domain/names.h"
#include "senders/json.h"

#include <QStringList>

#include <functional>

namespace hl {

// A place in a mapping, scenario or lesson file. Every getter throws BadInput naming the whole path, as in
// faults[2].kind.
class DataField {
public:
    DataField(JsonValue value, QString path) : m_value(value), m_path(std::move(path)) {}

    // Reads a small JSON file, and puts its name before any error that `use` throws.
    static void withFile(const QString& path, const std::function<void(const DataField&)>& use);

    static void withText(const QString& name, const QByteArray& json,
                         const std::function<void(const DataField&)>& use);
    static QByteArray contentsOf(const QString& path);

    [[nodiscard]] QStringList keys() const; // None if absent.
    DataField operator[](const char* key) const;
    [[nodiscard]] std::vector<DataField> items(qsizetype most) const; // None if absent.
    [[nodiscard]] bool isAbsent() const { return m_value.isAbsent(); }
    [[nodiscard]] bool isObject() const { return m_value.type() == JsonValue::Type::Object; }

    // So that a misspelt field is an error, and not a default.
    void allowOnly(const QStringList& keys) const;

    [[nodiscard]] QString text() const; // A list of texts is joined into lines.
    [[nodiscard]] QString textOr(const QString& otherwise) const { return isAbsent() ? otherwise : text(); }
    [[nodiscard]] bool flagOr(bool otherwise) const;
    [[nodiscard]] qint64 number(qint64 least, qint64 most, std::optional<qint64> otherwise = {}) const;

    // What `convert` makes of the text, with this field named in what it throws.
    template <class Convert>
    auto as(Convert convert) const {
        const QString words = text();
        try {
            return convert(words);
        } catch (const Error& error) {
            fail(error.message());
        }
    }
    template <class Enum>
    [[nodiscard]] Enum word() const {
        return as([](const QString& words) { return named<Enum>(words.toUtf8()); });
    }

    [[noreturn]] void fail(const QString& cause) const;

private:
    JsonValue m_value;
    QString m_path;
};

} // namespace hl
