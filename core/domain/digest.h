#pragma once

#include "domain/entry.h"

#include <QByteArrayView>

namespace hl {

// Each takes its parts as if they were joined end to end.
QByteArray sha256(std::initializer_list<QByteArrayView> parts);
QByteArray hmacSha256(QByteArrayView key, std::initializer_list<QByteArrayView> parts);

bool equalInConstantTime(QByteArrayView a, QByteArrayView b);

// The first eight bytes of SHA-256 over "source\nscope\nid", big-endian.
Token tokenFor(const QString& source, QByteArrayView scope, QByteArrayView id);

// What other events may call a movement, and what its provider's reports do. The last bit tells them apart.
inline Token aliasFor(const QString& source, QByteArrayView id) {
    return tokenFor(source, "alias", id) & ~Token(1);
}
inline Token reportAliasFor(const QString& source, QByteArrayView id) {
    return aliasFor(source, id) | 1;
}
inline bool isReportAlias(Token alias) {
    return (alias & 1) != 0;
}
// The subject of a provider's movement, and of those that depend on it.
inline Token subjectFor(const QString& source, QByteArrayView id, bool isTest) {
    return tokenFor(source, isTest ? "test" : "live", id);
}

} // namespace hl
