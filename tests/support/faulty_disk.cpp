#include "support/faulty_disk.h"

#include <sqlite3.h>

namespace hl::test {

// Kept just after the real file, whose methods are swapped for a copy with four of them wrapped.
struct DiskFile {
    FaultyDisk* disk;
    const char* path;
    const sqlite3_io_methods* real;
    sqlite3_io_methods wrapped;

    static DiskFile& of(sqlite3_file* file) {
        return *reinterpret_cast<DiskFile*>(
            reinterpret_cast<char*>(const_cast<sqlite3_io_methods*>(file->pMethods)) -
            offsetof(DiskFile, wrapped));
    }
    [[nodiscard]] int verdict(FaultyDisk::Operation operation) const {
        return disk->before ? disk->before(operation) : SQLITE_OK;
    }
    [[nodiscard]] int noting(FaultyDisk::Change change, int result) const {
        const std::scoped_lock lock(disk->m_mutex);
        if (result == SQLITE_OK)
            disk->m_files[path].unsynced.push_back(std::move(change));
        return result;
    }

    static int read(sqlite3_file* file, void* bytes, int size, sqlite3_int64 offset) {
        const int fault = of(file).verdict(FaultyDisk::Operation::Read);
        return fault != SQLITE_OK ? fault : of(file).real->xRead(file, bytes, size, offset);
    }
    static int write(sqlite3_file* file, const void* bytes, int size, sqlite3_int64 offset) {
        const int fault = of(file).verdict(FaultyDisk::Operation::Write);
        return fault != SQLITE_OK ? fault
                                  : of(file).noting({offset, {static_cast<const char*>(bytes), size}},
                                                    of(file).real->xWrite(file, bytes, size, offset));
    }
    static int truncate(sqlite3_file* file, sqlite3_int64 size) {
        return of(file).noting({size, {}}, of(file).real->xTruncate(file, size));
    }
    // Only the model needs syncing, and the real disk would make the tests slow.
    static int sync(sqlite3_file* file, int /*flags*/) {
        const DiskFile& self = of(file);
        if (const int fault = self.verdict(FaultyDisk::Operation::Sync); fault != SQLITE_OK)
            return fault;
        const std::scoped_lock lock(self.disk->m_mutex);
        FaultyDisk::Contents& contents = self.disk->m_files[self.path];
        for (const FaultyDisk::Change& change : std::exchange(contents.unsynced, {}))
            FaultyDisk::apply(change, contents.synced);
        return SQLITE_OK;
    }

    static int open(sqlite3_vfs* vfs, const char* path, sqlite3_file* file, int flags, int* outFlags) {
        auto* disk = static_cast<FaultyDisk*>(vfs->pAppData);
        const bool isWatched =
            path != nullptr &&
            (flags & (SQLITE_OPEN_MAIN_DB | SQLITE_OPEN_WAL | SQLITE_OPEN_MAIN_JOURNAL)) != 0;
        const int result = disk->m_real->xOpen(disk->m_real, path, file, flags, outFlags);
        if (result != SQLITE_OK || !isWatched)
            return result;
        auto* self = new (reinterpret_cast<char*>(file) + disk->m_real->szOsFile)
            DiskFile{disk, path, file->pMethods, *file->pMethods};
        self->wrapped.xRead = read;
        self->wrapped.xWrite = write;
        self->wrapped.xTruncate = truncate;
        self->wrapped.xSync = sync;
        file->pMethods = &self->wrapped;

        const std::scoped_lock lock(disk->m_mutex);
        sqlite3_int64 size = 0;
        if (!disk->m_files.contains(path) && self->real->xFileSize(file, &size) == SQLITE_OK) {
            QByteArray& synced = disk->m_files[path].synced = QByteArray(size, '\0');
            for (qint64 offset = 0; offset < size; offset += 4096)
                self->real->xRead(file, synced.data() + offset, int(std::min<qint64>(4096, size - offset)),
                                  offset);
        }
        return result;
    }
    static int remove(sqlite3_vfs* vfs, const char* path, int syncFolder) {
        auto* disk = static_cast<FaultyDisk*>(vfs->pAppData);
        const std::scoped_lock lock(disk->m_mutex);
        disk->m_files.erase(path);
        return disk->m_real->xDelete(disk->m_real, path, syncFolder);
    }
};

FaultyDisk::FaultyDisk()
    : m_vfs(std::make_unique<sqlite3_vfs>(*sqlite3_vfs_find(nullptr))), m_real(sqlite3_vfs_find(nullptr)) {
    m_vfs->zName = "faulty";
    m_vfs->szOsFile += int(sizeof(DiskFile));
    m_vfs->pAppData = this;
    m_vfs->xOpen = DiskFile::open;
    m_vfs->xDelete = DiskFile::remove;
    sqlite3_vfs_register(m_vfs.get(), 1);
}

FaultyDisk::~FaultyDisk() {
    sqlite3_vfs_unregister(m_vfs.get());
    sqlite3_vfs_register(m_real, 1);
}

void FaultyDisk::apply(const Change& change, QByteArray& contents) {
    const qint64 end = change.offset + change.bytes.size();
    contents.append(std::max<qint64>(0, end - contents.size()), '\0');
    if (change.bytes.isNull())
        contents.truncate(change.offset);
    std::ranges::copy(change.bytes, contents.begin() + change.offset);
}

FaultyDisk::Files FaultyDisk::afterPowerCut(const std::function<bool()>& survives) const {
    const std::scoped_lock lock(m_mutex);
    Files files;
    for (const auto& [path, contents] : m_files) {
        QByteArray& left = files[path] = contents.synced;
        for (const Change& change : contents.unsynced)
            if (survives())
                apply(change, left);
    }
    return files;
}

} // namespace hl::test
