#pragma once

#include <QByteArray>
#include <QString>
#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <vector>

struct sqlite3_vfs;

namespace hl::test {

// While it lives, SQLite's files in this process go through it. It can fail their reads, writes and syncs, and
// it knows which writes a power cut could still lose.
class FaultyDisk {
public:
    enum class Operation : quint8 { Read, Write, Sync };
    using Files = std::map<QString, QByteArray>; // By path.

    FaultyDisk();
    Q_DISABLE_COPY_MOVE(FaultyDisk)
    ~FaultyDisk();

    // What a power cut would leave: all that was synced, and each later write for which `survives` says so.
    [[nodiscard]] Files afterPowerCut(const std::function<bool()>& survives) const;

    // Called before each operation, on SQLite's thread. It returns 0, or an error code for SQLite.
    std::function<int(Operation)> before;

private:
    friend struct DiskFile;
    struct Change {
        qint64 offset = 0;
        QByteArray bytes; // Null to cut the file at `offset`.
    };
    struct Contents {
        QByteArray synced;
        std::vector<Change> unsynced;
    };
    static void apply(const Change& change, QByteArray& contents);

    std::unique_ptr<sqlite3_vfs> m_vfs;
    sqlite3_vfs* m_real;
    mutable std::mutex m_mutex;
    std::map<QString, Contents> m_files;
};

} // namespace hl::test
