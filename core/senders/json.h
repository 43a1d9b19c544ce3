#pragma once

#include <QStringList>

#include <optional>
#include <string>
#include <vector>

namespace hl {

class JsonValue;

// A fully checked JSON text that keeps each number's own digits and notices repeated keys.
class JsonDocument {
public:
    enum class Type : quint8 { Missing, Null, Bool, Number, String, Array, Object };
    static constexpr int maxDepth = 64;

    explicit JsonDocument(const QByteArray& text); // Throws BadInput.
    Q_DISABLE_COPY_MOVE(JsonDocument)
    ~JsonDocument() = default;

    [[nodiscard]] JsonValue root() const;

private:
    friend class JsonValue;
    friend struct JsonBuilder;
    struct Node {
        Type type = Type::Missing;
        std::string_view key;
        std::string_view text;
        size_t end = 0; // One past its last descendant.
    };
    std::vector<char> m_strings;
    std::vector<Node> m_nodes;
};

// A place in a document, which may hold nothing. Getters throw BadInput naming the field.
class JsonValue {
public:
    using Type = JsonDocument::Type;

    // `key` must outlive the value. Throws if the object has the key twice.
    JsonValue operator[](std::string_view key) const;
    [[nodiscard]] std::vector<JsonValue> items() const;
    [[nodiscard]] QStringList keys() const;

    [[nodiscard]] Type type() const;
    [[nodiscard]] bool isAbsent() const { return type() == Type::Missing || type() == Type::Null; }

    [[nodiscard]] bool flag() const;
    [[nodiscard]] QString text() const;
    [[nodiscard]] QString textOr(const QString& otherwise) const; // Also when it is not text.
    [[nodiscard]] std::string_view digits() const;                // Of a number, or a string that holds one.
    [[nodiscard]] QByteArray id() const;                          // A string or an integer, exactly as sent.
    [[nodiscard]] QByteArray optionalId() const { return isAbsent() ? QByteArray() : id(); }

    [[nodiscard]] QByteArray scalar() const; // The text of a string, number or boolean. Empty if absent.
    [[noreturn]] void fail(const char* expected) const;

private:
    friend class JsonDocument;
    JsonValue(const JsonDocument* document, std::optional<size_t> node, std::string_view name,
              std::string_view parentName = {})
        : m_document(document), m_node(node), m_name(name), m_parentName(parentName) {}
    [[nodiscard]] std::string_view raw() const;

    const JsonDocument* m_document;
    std::optional<size_t> m_node;
    std::string_view m_name;
    std::string_view m_parentName;
};

// The bytes of one field of an object that JsonDocument has accepted, as they were written.
QByteArray rawJsonField(const QByteArray& checkedObject, std::string_view name);

// Lays JSON out one value a line, changing nothing but white space. Other text comes back as it is.
QByteArray indentJson(const QByteArray& text);

} // namespace hl
