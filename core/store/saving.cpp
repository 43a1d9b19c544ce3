#include "store/saving.h"

#include "domain/text.h"
#include "store/database.h"
#include "store/schema.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QSaveFile>

namespace hl {

namespace {
// Asks SQLite, because opening and closing a live ledger any other way drops this process's locks on it.
void checkIsNotLedger(const QString& path) {
    static const QRegularExpression sideFile("-(wal|shm|journal)$");
    const QFileInfo file(path);
    for (const QString& name :
         {file.canonicalFilePath().remove(sideFile), QString(path).remove(sideFile), path}) {
        try {
            if (!QFileInfo(name).isFile() ||
                Database(name, "immutable=1", {}).integer("PRAGMA application_id") != applicationId)
                continue;
        } catch (const DatabaseFailure& failure) {
            if (!failure.isDamage())
                continue;
        }
        throw Refusal(fill(Text::tr("%1 is a ledger, or part of one, and is not overwritten."), path));
    }
}
} // namespace

void saveFile(const QString& path, const std::function<void(QIODevice&)>& write) {
    checkIsNotLedger(path);
    QSaveFile file(path);
    if (file.open(QFile::WriteOnly))
        write(file);
    if (!file.isOpen() || !file.flush() || !file.commit())
        throw Failure(fill(Text::tr("Cannot write %1: %2."), path, file.errorString()));
}

void saveFile(const QString& path, const QByteArray& contents) {
    saveFile(path, [&](QIODevice& file) { file.write(contents); });
}

} // namespace hl
