#pragma once

#include <QByteArray>

#include <vector>

namespace hl {

// HTTP headers in the order and spelling they were sent in. Names match in any letter case.
class Headers {
public:
    struct Field {
        QByteArray name;
        QByteArray value;
    };

    Headers() = default;
    Headers(std::initializer_list<Field> fields) : m_fields(fields) {}

    // The first value, or a null array.
    [[nodiscard]] QByteArray value(QByteArrayView name) const;
    [[nodiscard]] qsizetype count(QByteArrayView name) const;
    void add(QByteArray name, QByteArray value) { m_fields.push_back({std::move(name), std::move(value)}); }
    void set(const QByteArray& name, const QByteArray& value);
    void remove(QByteArrayView name);

    [[nodiscard]] auto begin() const { return m_fields.begin(); }
    [[nodiscard]] auto end() const { return m_fields.end(); }

private:
    std::vector<Field> m_fields;
};

// Whether a header or query parameter of this name is masked before it is stored.
bool namesCredential(const QByteArray& name);

// A header's value without the double quotes that it may be sent in.
inline QByteArray unquoted(const QByteArray& value) {
    return value.size() >= 2 && value.startsWith('"') && value.endsWith('"') ? value.mid(1, value.size() - 2)
                                                                             : value;
}

struct Request {
    QByteArray method = "POST";
    QByteArray target;
    Headers headers;
    QByteArray body;

    static constexpr qsizetype maxBodySize = qsizetype(4) << 20;
    static constexpr const char* maskedValue = "[masked]";

    // The request line and headers as they are stored: one a line, credentials masked.
    [[nodiscard]] QByteArray maskedHead() const;
    static Request fromHead(const QByteArray& head, QByteArray body);
};

} // namespace hl
