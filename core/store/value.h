#pragma once

#include "domain/instant.h"

#include <QByteArray>

#include <concepts>

namespace hl {

struct Blob {
    QByteArray bytes;
};

// One SQL value, for the statement that it is given to. Empty text and empty blobs are NULL.
struct Value {
    enum class Type : quint8 { Integer, Text, Blob, Stored /* As read back, and never NULL. */ };

    // Implicit, so that a row reads as a list of its values.
    Value(std::integral auto number) : integer(qint64(number)) {}
    Value(std::optional<qint64> number) : integer(number) {}
    Value(Instant at) : integer(toMicros(at)) {}
    Value(std::optional<Instant> at) : integer(at ? std::optional(toMicros(*at)) : std::nullopt) {}
    Value(QByteArray utf8) : type(Type::Text), bytes(std::move(utf8)) {}
    Value(const char* utf8) : Value(QByteArray::fromRawData(utf8, qsizetype(qstrlen(utf8)))) {}
    Value(const QString& text) : Value(text.toUtf8()) {}
    Value(Blob blob) : type(Type::Blob), bytes(std::move(blob.bytes)) {}

    Type type = Type::Integer;
    std::optional<qint64> integer;
    QByteArray bytes;
};

// For a number where 0 means none.
inline Value orNull(qint64 id) {
    return id == 0 ? std::nullopt : std::optional(id);
}

} // namespace hl
