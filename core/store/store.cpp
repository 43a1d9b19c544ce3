#include "store/store.h"

#include "domain/text.h"
#include "store/schema.h"
#include "store/settings.h"

#include <QDir>
#include <QScopeGuard>
#include <QTemporaryFile>

namespace hl {

using namespace std::chrono_literals;

namespace {

QString logOf(const QString& path) {
    return path + "-wal";
}

// Builds the file under another name, so that `path` never holds half a ledger.
void buildThenName(const QString& path, const std::function<void(const QString& draft)>& build) {
    const auto exists = [&] {
        return Refusal(fill(Text::tr("%1 already exists, and is not overwritten."), path));
    };
    if (QFileInfo::exists(path) || QFileInfo(path).isSymLink())
        throw exists();
    if (QFileInfo(logOf(path)).size() > 0)
        throw Refusal(
            fill(Text::tr("%1 is left from an earlier ledger of this name. Move it away first."), logOf(path)));
    QTemporaryFile draft(QFileInfo(path).absoluteFilePath() + ".XXXXXX");
    if (!draft.open())
        throw BadInput(fill(Text::tr("Cannot create %1: %2."), path, draft.errorString()));
    build(draft.fileName());
    if (!draft.rename(path))
        throw exists();
    draft.setAutoRemove(false);
}

} // namespace

bool isWritableLedger(const QString& path) {
    const QFileInfo file(QFileInfo(path).canonicalFilePath());
    // The permission bits are a request that root should honour too.
    return file.isWritable() && QFileInfo(file.absolutePath()).isWritable() &&
           file.permissions().testAnyFlags(QFile::WriteOwner | QFile::WriteGroup | QFile::WriteOther);
}

Opening::Opening(const QString& path, Access access) : file(QFileInfo(path).canonicalFilePath()) {
    const QFileInfo info(path);
    if (!info.isFile())
        throw BadInput(
            fill(info.exists() ? Text::tr("%1 is not a file.") : Text::tr("%1 does not exist."), path));
    if (!info.isReadable())
        throw BadInput(fill(Text::tr("You do not have permission to read %1."), path));
    if (access != Access::ReadOnly && isWritableLedger(path))
        return;
    if (access == Access::Write)
        throw Refusal(fill(Text::tr("%1, or its folder, is read-only."), path));
    if (QFileInfo::exists(logOf(file)) && QFileInfo::exists(file + "-shm")) {
        options = "mode=ro";
        return;
    }
    // mode=ro would create side files, or fail where it cannot; immutable=1 would ignore a log.
    frozenAt = info.lastModified();
    if (QFileInfo(logOf(file)).size() == 0) {
        options = "immutable=1";
        return;
    }
    privateCopy = std::make_unique<QTemporaryDir>();
    const QString copy = privateCopy->filePath(info.fileName());
    for (const auto& [from, to] : {std::pair(file, copy), std::pair(logOf(file), logOf(copy))})
        if (!QFile::copy(from, to) || !QFile::setPermissions(to, QFile::ReadOwner | QFile::WriteOwner))
            throw Failure(fill(Text::tr("Cannot make a temporary copy of %1 to read it."), from));
    file = copy;
}

Store::Store(const QString& path, Access access, std::chrono::milliseconds busyTimeout)
    : Opening(path, access), Database(file, options, busyTimeout), m_path(QFileInfo(path).canonicalFilePath()),
      m_access(access) {
    checkFormat(access);
    // SQLite before 3.51.3 can corrupt a file when a checkpoint overlaps a commit. See checkpointIfDue().
    run("PRAGMA wal_autocheckpoint = 0");
    run("PRAGMA synchronous = FULL");
    if (access == Access::Write) {
        run("PRAGMA journal_mode = WAL");
        run("PRAGMA journal_size_limit = " + std::to_string(logLimits.checkpointAt));
        // SQLite 3.40 walks its whole cache at each commit, so a large one slows small batches down.
        run("PRAGMA cache_size = -16384");
        run("PRAGMA secure_delete = OFF");
        run("PRAGMA temp_store = MEMORY");
    } else {
        run("PRAGMA query_only = ON");
        run("PRAGMA cache_size = -16384");
    }
}

void Store::checkFormat(Access access) {
    const QString name = QFileInfo(m_path).fileName();
    const auto notLedger = [&] { return BadInput(fill(Text::tr("%1 is not a Hookledger ledger."), name)); };
    try {
        if (integer("PRAGMA application_id") != applicationId)
            throw notLedger();
        if (const qint64 version = integer("PRAGMA user_version").value_or(0); version != formatVersion)
            throw BadInput(fill(Text::tr("%1 has format version %2, and this Hookledger reads version %3. "
                                         "Open it with a newer Hookledger."),
                                name, version, formatVersion));
        if (const auto altered = alteredSchemaParts(*this); access == Access::Write && !altered.empty())
            throw Refusal(
                fill(Text::tr("Another program changed the structure of %1 (%2), so it is not safe to "
                              "write to. Run verify, and restore a backup."),
                     name, altered.front().c_str()));
    } catch (const DatabaseFailure& failure) {
        if (failure.isNotDatabase())
            throw notLedger();
        if (failure.isDamage())
            throw BadInput(fill(Text::tr("%1 is damaged or cut short. Restore a backup."), name));
        throw;
    }
}

void Store::create(const QString& path, const std::function<void(Store&)>& fill) {
    buildThenName(path, [&](const QString& draft) {
        {
            Database database(draft, "mode=rw", patience);
            database.run("BEGIN");
            createSchema(database);
            database.run("COMMIT");
        }
        Store store(draft, Access::Write);
        fill(store);
    });
}

void Store::expectManyWrites() {
    run("PRAGMA cache_size = -131072");
}

const Zone& Store::zone() {
    if (!m_zone)
        m_zone = Zone(readSetting(*this, setting::zone));
    return *m_zone;
}

bool Store::isOutdated() const {
    return frozenAt && (QFileInfo(m_path).lastModified() != *frozenAt || QFileInfo::exists(m_path + "-shm"));
}

void Store::checkpointIfDue() {
    if (std::chrono::steady_clock::now() < m_nextLookAtLog)
        return;
    if (const qint64 size = QFileInfo(logOf(m_path)).size(); size > logLimits.checkpointAt)
        checkpoint(size);
    m_nextLookAtLog = std::chrono::steady_clock::now() + logLimits.lookEvery;
}

// Holding the write lock keeps every process from committing while a second connection checkpoints.
void Store::checkpoint(qint64 size) {
    if (!m_checkpointer)
        m_checkpointer = std::make_unique<Database>(m_path, "mode=rw", patience);
    run("BEGIN IMMEDIATE");
    const auto unlock = qScopeGuard([this] { rollBack(); });
    Rows frames = m_checkpointer->query("PRAGMA wal_checkpoint(PASSIVE)");
    if (frames.next() && size > logLimits.refuseAt && frames.integer(2) < frames.integer(1))
        throw Failure(fill(Text::tr("A program has been reading %1 for so long that its log has reached %2 "
                                    "MiB. Writing resumes when that read ends."),
                           QFileInfo(m_path).fileName(), size >> 20));
}

void Store::copyTo(const QString& copyPath) {
    // VACUUM INTO does not sync. A write does, and with it the whole file and its folder.
    const auto sync = [](const QString& copy) {
        Database(copy, "mode=rw", patience).run("PRAGMA user_version = " + std::to_string(formatVersion));
    };
    buildThenName(copyPath, [&](const QString& draft) {
        Database(file, options, patience).run("VACUUM INTO ?", {draft});
        sync(draft);
    });
    sync(copyPath);
}

} // namespace hl
