#pragma once

#include <QIODevice>
#include <functional>

namespace hl {

// Writes the whole file or nothing. Throws Refusal rather than replace a ledger or its log.
void saveFile(const QString& path, const std::function<void(QIODevice&)>& write);
void saveFile(const QString& path, const QByteArray& contents);

} // namespace hl
