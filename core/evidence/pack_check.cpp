#include "domain/digest.h"
#include "evidence/pack.h"
#include "files/csv_rows.h"
#include "senders/data_file.h"

#include <QDir>

namespace hl {

namespace {
using Report = std::function<void(const QString&)>;
using AccountSides = std::map<std::pair<QByteArray, QByteArray>, std::array<quint64, 2>>;

// Debits and credits by account and currency. `columns` are those four, in that order.
AccountSides sidesIn(const QString& path, const std::array<qsizetype, 4>& columns) {
    AccountSides sides;
    InputFile file(path);
    const QByteArray start = file.next();
    forEachCsvRow(start, file,
                  CsvLayout::of(start.left(start.indexOf('\n')), [](const QString&) { return false; }),
                  [&](qint64, const QByteArrayList& cells) {
                      for (const size_t side : {0U, 1U}) {
                          QByteArray digits = cells.value(columns.at(2 + side));
                          if (const quint64 minor = digits.replace('.', "").toULongLong(); minor != 0)
                              sides[{cells.value(columns[0]), cells.value(columns[1])}].at(side) += minor;
                      }
                  });
    return sides;
}

// Hashes show that nothing changed since the manifest; this shows that the reports agree with each other.
void checkFigures(const QDir& folder, const Report& report) {
    const AccountSides journal = sidesIn(folder.filePath("journal.csv"), {4, 5, 6, 7});
    std::map<QByteArray, quint64> net;
    for (const auto& [account, sides] : journal)
        net[account.second] += sides[0] - sides[1];
    for (const auto& [currency, difference] : net)
        if (difference != 0)
            report(fill(Text::tr("journal.csv does not balance in %1."), shortened(currency)));
    if (journal != sidesIn(folder.filePath("roll-forward.csv"), {0, 1, 3, 4}))
        report(Text::tr("The debits and credits in journal.csv are not those in roll-forward.csv."));
}

void checkFiles(const QDir& folder, const std::vector<DataField>& files, const Report& report,
                const Progress& progress) {
    QStringList present = folder.entryList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot);
    present.removeOne(manifestName);
    for (qint64 done = 0; const DataField& file : files) {
        progress(done++, std::ssize(files));
        const QString name = file["name"].text();
        if (!present.removeOne(name) || !QFileInfo(folder.filePath(name)).isFile())
            report(fill(Text::tr("%1 is missing."), shortened(name)));
        else if (sha256OfFile(folder.filePath(name)).toHex() != file["sha256"].text())
            report(fill(Text::tr("%1 was changed: it does not match its hash."), name));
    }
    for (const QString& name : present)
        report(fill(Text::tr("%1 is not in the manifest."), name));
}
} // namespace

bool isPack(const QString& path) {
    return QFileInfo(path).isDir() || QFileInfo(path).fileName() == manifestName;
}

Verification verifyPack(const QString& path, const QByteArray& knownHash, const Progress& progress) {
    const QDir folder = QFileInfo(path).isDir() ? QDir(path) : QFileInfo(path).dir();
    const QString manifestPath = folder.filePath(manifestName);
    if (!QFileInfo::exists(manifestPath))
        throw BadInput(
            fill(Text::tr("%1 has no manifest.json, so it is not an evidence pack."), folder.path()));
    Verification result;
    const auto report = [&](const QString& problem) { result.problems << problem; };
    DataField::withFile(manifestPath, [&](const DataField& manifest) {
        (void)manifest["hookledger_evidence"].number(1, 1);
        result.entries = manifest["last_entry"].number(0, std::numeric_limits<qint64>::max());
        result.head = QByteArray::fromHex(manifest["head"].text().toLatin1());
        checkFiles(folder, manifest["files"].items(100), report, progress);
    });
    result.manifestHash = sha256OfFile(manifestPath);
    result.isManifestKnown = knownHash == result.manifestHash;
    if (!knownHash.isEmpty() && knownHash != result.manifestHash && knownHash != result.head)
        report(fill(Text::tr("%1 is neither the manifest's hash nor the chain head that it states."),
                    knownHash.toHex()));
    if (result.isOk())
        checkFigures(folder, report);
    return result;
}

} // namespace hl
