#include "reports/verify.h"

#include "store/chain_check.h"
#include "store/claims.h"
#include "store/messages.h"
#include "store/summaries.h"

namespace hl {

QByteArray typedHash(const QString& text) {
    const QByteArray hex = text.trimmed().toLower().toLatin1();
    QByteArray hash = QByteArray::fromHex(hex);
    if (!hex.isEmpty() && (hash.size() != 32 || hash.toHex() != hex))
        throw BadInput(Text::tr("A head is 64 hexadecimal digits, as verify and balance print them."));
    return hash;
}

QStringList Verification::summary() const {
    const bool isOfPack = !manifestHash.isEmpty();
    QStringList lines = problems;
    if (!isOk())
        lines << (isOfPack ? Text::tr("FAILED. Ask for the pack again.")
                           : Text::tr("FAILED. Keep this file as evidence, and restore a backup."));
    else
        lines << fill(
            isOfPack ? Text::tr("OK. Every file matches its hash, and the reports agree. Last entry: %1.")
                     : Text::tr("OK. Every record matches its hash, and every entry balances. Entries: %1."),
            grouped(entries));
    lines << fill(Text::tr("Chain head %1"), head.toHex());
    return isOfPack ? lines << fill(Text::tr("Manifest SHA-256 %1"), manifestHash.toHex()) : lines;
}

Json Verification::json() const {
    return Json::object(
        {{"ok", isOk()}, {"entries", entries}, {"head", head.toHex()}, {"problems", Json::array(problems)}});
}

Verification verify(Store& store, const QByteArray& knownHead, const Progress& progress) {
    constexpr qsizetype mostProblems = 100;
    const Snapshot snapshot(store);
    Verification result;
    const auto report = [&](const QString& problem) {
        if (result.problems.size() < mostProblems)
            result.problems << problem;
    };
    // Damage that stops one check is a finding, and the other checks still run.
    const auto attempt = [&](const std::function<void()>& check) {
        try {
            check();
        } catch (const Error& error) {
            report(error.message());
        }
    };

    attempt([&] {
        const Record last = lastRecord(store);
        result.entries = last.tally.entries;
        result.head = last.hash;
        if (!checkChain(store, knownHead, report, partOf(progress, 0, 600)) && !knownHead.isEmpty())
            report(fill(
                Text::tr(
                    "The head %1 is not in the chain: history was cut or rebuilt, or this is another ledger."),
                knownHead.toHex()));
    });
    attempt([&] { checkSummaries(store, result.entries, report, partOf(progress, 600, 150)); });
    attempt([&] { checkSubjects(store, report); });
    attempt([&] { checkAliases(store, report); });
    attempt([&] { checkQueue(store, report); });
    attempt([&] {
        for (const std::string& part : alteredSchemaParts(store))
            report(fill(Text::tr("Another program changed, added or dropped %1 in the file's structure."),
                        part.c_str()));
    });
    progress(850, 1000);
    attempt([&] { checkPages(store, report); });
    return result;
}

} // namespace hl
