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

} // namespace hl
