#pragma once

#include "domain/world.h"
#include "store/store.h"

namespace hl {

// Hashes every fact again and reports each record that differs. True if a record has the hash `head`.
bool checkChain(Store& store, const QByteArray& head, const std::function<void(const QString&)>& report,
                const Progress& progress);

// SQLite's own check of the file's pages and indexes.
void checkPages(Store& store, const std::function<void(const QString&)>& report);

} // namespace hl
