#pragma once

#include "domain/open_ledgers.h"
#include "domain/zone.h"
#include "store/accounts.h"
#include "store/bodies.h"
#include "store/database.h"

#include <QDateTime>
#include <QTemporaryDir>

namespace hl {

enum class Access : quint8 {
    Write,
    Read,     // Writes no facts. The last connection to close tidies SQLite's side files away.
    ReadOnly, // Touches nothing on disk. Read becomes this for a file that cannot be written.
};

bool isWritableLedger(const QString& path);

// How a ledger file is to be opened. A separate base, so that it is worked out before the connection is made.
struct Opening {
    Opening(const QString& path, Access access);
    QString file;
    QString options = "mode=rw";
    std::optional<QDateTime> frozenAt; // Set when the connection will not see later changes.
    std::unique_ptr<QTemporaryDir> privateCopy;
    LedgerInUse inUse{file};
};

// An open ledger file, for one thread.
class Store : private Opening, public Database {
public:
    static constexpr std::chrono::milliseconds patience{10'000};

    // Throws BadInput for a file that is missing, not a ledger or too new, and leaves it untouched.
    Store(const QString& path, Access access, std::chrono::milliseconds busyTimeout = patience);

    // Makes an empty ledger that only its owner can read. Throws Refusal if the file exists.
    static void create(const QString& path, const std::function<void(Store&)>& fill);

    [[nodiscard]] const QString& path() const { return m_path; }
    [[nodiscard]] Access access() const { return m_access; }
    const Zone& zone();

    // A ReadOnly store may not see a writer that came later. When this says so, open it again.
    [[nodiscard]] bool isOutdated() const;

    void expectManyWrites(); // In each transaction, so that a larger cache pays.
    // Moves the write-ahead log into the file once it is large. Call it between transactions.
    // Throws Failure while a reader keeps the log too large to add to.
    void checkpointIfDue();
    struct LogLimits {
        qint64 checkpointAt = qint64(8) << 20; // Senders wait while it is copied, so it is kept short.
        qint64 refuseAt = qint64(1) << 30;
        // Asking for the size before every commit slows a lone sender by a tenth.
        std::chrono::milliseconds lookEvery{20};
    } logLimits;

    // One consistent, self-contained file, made while others keep writing. Never overwrites.
    void copyTo(const QString& copyPath);

    // Caches of facts. They are dropped on a rollback, which can take facts back.
    Accounts accounts{this};
    Bodies bodies{this};

private:
    void checkFormat(Access access);
    void checkpoint(qint64 size);

    QString m_path;
    Access m_access;
    std::optional<Zone> m_zone;
    std::unique_ptr<Database> m_checkpointer;
    std::chrono::steady_clock::time_point m_nextLookAtLog;
};

// Reads made while this lives all see the same moment.
class Snapshot {
public:
    explicit Snapshot(Database& database) : m_database(&database) { database.run("BEGIN"); }
    Q_DISABLE_COPY_MOVE(Snapshot)
    ~Snapshot() { m_database->rollBack(); }

private:
    Database* m_database;
};

} // namespace hl
