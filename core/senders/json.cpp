#include "senders/json.h"

#include "domain/error.h"
#include "domain/text.h"

#include <simdjson.h>

namespace hl {

namespace ondemand = simdjson::ondemand;

namespace {

QString viewText(std::string_view utf8) {
    return QString::fromUtf8(utf8.data(), std::ssize(utf8));
}

// simdjson checks a number only by converting it, which fails for an id of more than 64 bits.
bool isJsonNumber(std::string_view text) {
    size_t at = 0;
    const auto skip = [&](char one, char other) {
        const bool found = at < text.size() && (text[at] == one || text[at] == other);
        at += found ? 1 : 0;
        return found;
    };
    const auto skipDigits = [&] {
        const size_t start = at;
        while (at < text.size() && text[at] >= '0' && text[at] <= '9')
            ++at;
        return at > start;
    };
    skip('-', '-');
    if ((!skip('0', '0') && !skipDigits()) || (skip('.', '.') && !skipDigits()))
        return false;
    if (skip('e', 'E')) {
        skip('+', '-');
        return skipDigits() && at == text.size();
    }
    return at == text.size();
}

} // namespace

struct JsonBuilder {
    using Type = JsonDocument::Type;
    JsonDocument* document;
    char* nextString;

    std::string_view keep(std::string_view text) {
        const std::string_view kept(nextString, text.size());
        nextString = std::ranges::copy(text, nextString).out;
        return kept;
    }

    void add(std::string_view key, ondemand::value value, int depth) {
        if (depth > JsonDocument::maxDepth)
            throw BadInput("The body is nested more than 64 levels deep.");
        const size_t index = document->m_nodes.size();
        document->m_nodes.emplace_back();
        JsonDocument::Node node{.key = keep(key)};
        const ondemand::json_type type = value.type();
        if (type == ondemand::json_type::object) {
            node.type = Type::Object;
            for (ondemand::field field : value.get_object()) {
                const std::string_view name = field.unescaped_key();
                add(name, field.value(), depth + 1);
            }
        } else if (type == ondemand::json_type::array) {
            node.type = Type::Array;
            for (const ondemand::value item : value.get_array())
                add({}, item, depth + 1);
        } else if (type == ondemand::json_type::string) {
            node.type = Type::String;
            node.text = keep(value.get_string());
        } else {
            std::string_view token = value.raw_json_token();
            while (!token.empty() && (token.back() == ' ' || token.back() == '\n' || token.back() == '\r' ||
                                      token.back() == '\t'))
                token.remove_suffix(1);
            node.type = scalarType(token);
            node.text = keep(token);
        }
        node.end = document->m_nodes.size();
        document->m_nodes[index] = node;
    }

    static Type scalarType(std::string_view token) {
        if (token == "null")
            return Type::Null;
        if (token == "true" || token == "false")
            return Type::Bool;
        if (isJsonNumber(token))
            return Type::Number;
        throw BadInput(fill("The body is not JSON: \"%1\" is not a value.", shortened(viewText(token))));
    }
};

JsonDocument::JsonDocument(const QByteArray& text) : m_strings(size_t(text.size())) {
    thread_local ondemand::parser parser;
    const size_t mark = text.startsWith("\xef\xbb\xbf") ? 3 : 0;
    const simdjson::padded_string padded(text.constData() + mark, size_t(text.size()) - mark);
    m_nodes.reserve(size_t(text.size()) / 20);
    try {
        ondemand::document document = parser.iterate(padded);
        if (document.is_scalar())
            throw BadInput("The body is not a JSON object.");
        JsonBuilder{this, m_strings.data()}.add({}, document.get_value(), 1);
        if (document.current_location().error() == simdjson::SUCCESS)
            throw BadInput("The body is not JSON: more text follows its end.");
    } catch (const simdjson::simdjson_error& error) {
        throw BadInput(fill("The body is not JSON: %1", error.what()));
    }
}

JsonValue JsonDocument::root() const {
    return {this, 0, {}};
}

JsonValue::Type JsonValue::type() const {
    return m_node ? m_document->m_nodes[*m_node].type : Type::Missing;
}

std::string_view JsonValue::raw() const {
    return m_node ? m_document->m_nodes[*m_node].text : "";
}

JsonValue JsonValue::operator[](std::string_view key) const {
    std::optional<size_t> found;
    if (m_node && type() == Type::Object) {
        const auto& nodes = m_document->m_nodes;
        for (size_t child = *m_node + 1; child < nodes[*m_node].end; child = nodes[child].end) {
            if (nodes[child].key != key)
                continue;
            if (found)
                throw BadInput(fill("The field \"%1\" appears twice.", viewText(key)));
            found = child;
        }
    }
    return {m_document, found, key, m_name};
}

std::vector<JsonValue> JsonValue::items() const {
    if (!m_node || type() != Type::Array)
        fail("a list");
    std::vector<JsonValue> items;
    const auto& nodes = m_document->m_nodes;
    for (size_t child = *m_node + 1; child < nodes[*m_node].end; child = nodes[child].end)
        items.push_back({m_document, child, m_name});
    return items;
}

QStringList JsonValue::keys() const {
    QStringList names;
    const auto& nodes = m_document->m_nodes;
    for (size_t child = m_node.value_or(0) + 1; m_node && child < nodes[*m_node].end; child = nodes[child].end)
        names << viewText(nodes[child].key);
    return names;
}

void JsonValue::fail(const char* expected) const {
    const QString name = (m_parentName.empty() ? QString() : viewText(m_parentName) + u'.') + viewText(m_name);
    throw BadInput(isAbsent() ? fill("The field \"%1\" is missing.", name)
                              : fill("The field \"%1\" must be %2.", name, expected));
}

bool JsonValue::flag() const {
    if (type() != Type::Bool)
        fail("true or false");
    return raw() == "true";
}

QString JsonValue::text() const {
    if (type() != Type::String)
        fail("text");
    return viewText(raw());
}

QString JsonValue::textOr(const QString& otherwise) const {
    return type() == Type::String ? text() : otherwise;
}

std::string_view JsonValue::digits() const {
    if (type() != Type::Number && type() != Type::String)
        fail("a number");
    return raw();
}

QByteArray JsonValue::id() const {
    const bool isInteger = type() == Type::Number && raw().find_first_of(".eE") == std::string_view::npos;
    if (!isInteger && (type() != Type::String || raw().empty()))
        fail("an integer or a string that is not empty");
    return {raw().data(), std::ssize(raw())};
}

QByteArray JsonValue::scalar() const {
    if (type() == Type::Array || type() == Type::Object)
        fail("a plain value");
    return isAbsent() ? QByteArray() : QByteArray(raw().data(), std::ssize(raw()));
}

QByteArray rawJsonField(const QByteArray& checkedObject, std::string_view name) {
    thread_local ondemand::parser parser;
    const simdjson::padded_string padded(checkedObject.constData(), size_t(checkedObject.size()));
    ondemand::document document = parser.iterate(padded);
    std::string_view raw;
    if (simdjson::to_json_string(document[name]).get(raw) != simdjson::SUCCESS)
        throw BadInput(fill("The field \"%1\" cannot be read.", viewText(name)));
    return QByteArray(raw.data(), std::ssize(raw)).trimmed();
}

QByteArray indentJson(const QByteArray& text) {
    try {
        const JsonDocument check(text);
    } catch (const BadInput&) {
        return text;
    }
    QByteArray out;
    qsizetype depth = 0;
    bool inString = false;
    bool escaped = false;
    char last = 0;
    for (const char c : text) {
        const bool closes = c == '}' || c == ']';
        if (inString) {
            inString = escaped || c != '"';
            escaped = !escaped && c == '\\';
        } else if (c == ' ' || c == '\n' || c == '\r' || c == '\t') {
            continue;
        } else {
            const bool opened = last == '{' || last == '[';
            depth += (opened ? 1 : 0) - (closes ? 1 : 0);
            if (opened != closes || last == ',')
                out.append('\n').append(depth * 2, ' ');
            else if (last == ':')
                out.append(' ');
            inString = c == '"';
            last = c;
        }
        out.append(c);
    }
    return out;
}

} // namespace hl
