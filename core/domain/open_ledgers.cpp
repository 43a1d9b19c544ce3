#include "domain/open_ledgers.h"

#include "domain/error.h"
#include "domain/text.h"

#include <QFileInfo>
#include <mutex>
#include <set>

namespace hl {

namespace {
struct Register {
    std::mutex mutex;
    std::multiset<QString> paths;
};

Register& openLedgers() {
    static Register all;
    return all;
}
} // namespace

LedgerInUse::LedgerInUse(const QString& path) : m_path(QFileInfo(path).canonicalFilePath()) {
    const std::scoped_lock lock(openLedgers().mutex);
    openLedgers().paths.insert(m_path);
}

LedgerInUse::~LedgerInUse() {
    const std::scoped_lock lock(openLedgers().mutex);
    openLedgers().paths.extract(m_path);
}

void checkIsNotOpenLedger(const QString& path) {
    const QString name = QFileInfo(path).canonicalFilePath();
    const std::scoped_lock lock(openLedgers().mutex);
    if (openLedgers().paths.contains(name.endsWith("-shm") || name.endsWith("-wal") ? name.chopped(4) : name))
        throw BadInput(fill(Text::tr("%1 is the ledger itself, or part of it. Choose another file."), path));
}

} // namespace hl
