#include "reports/verify.h"

#include "store/chain_check.h"
#include "store/claims.h"
#include "store/messages.h"
#include "store/summaries.h"

#include <QScopeGuard>
#include <future>

namespace hl {

namespace {
struct Problems {
    static constexpr qsizetype most = 100;
    QStringList found;
    std::function<void(const QString&)> report = [this](const QString& problem) {
        if (found.size() < most)
            found << problem;
    };

    // Damage that stops one check is a finding, and the other checks still run.
    void during(const std::function<void()>& check) const {
        try {
            check();
        } catch (const Error& error) {
            report(error.message());
        }
    }
};

QStringList checkDerived(Store& store, const Progress& progress) {
    const Snapshot snapshot(store);
    Problems problems;
    problems.during([&] {
        const Tally tally = lastRecord(store).tally;
        checkIsPossible(store, tally);
        checkSummaries(store, tally.entries, problems.report, progress);
    });
    problems.during([&] {
        for (const std::string& part : alteredSchemaParts(store))
            problems.report(
                fill(Text::tr("Another program changed, added or dropped %1 in the file's structure."),
                     part.c_str()));
    });
    problems.during([&] { checkSubjects(store, problems.report); });
    for (const auto check : {checkAliases, checkQueue, checkPages}) {
        progress(0, 1);
        problems.during([&] { check(store, problems.report); });
    }
    return problems.found;
}
} // namespace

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
    if (isOfPack && isOk() && !isManifestKnown)
        lines << Text::tr("Whoever changes a file can change the manifest too. Only its hash, received another "
                          "way, rules that out.");
    lines << fill(Text::tr("Chain head %1"), head.toHex());
    return isOfPack ? lines << fill(Text::tr("Manifest SHA-256 %1"), manifestHash.toHex()) : lines;
}

Json Verification::json() const {
    return Json::object(
        {{"ok", isOk()}, {"entries", entries}, {"head", head.toHex()}, {"problems", Json::array(problems)}});
}

Verification verify(Store& store, const QByteArray& knownHead, const Progress& progress) {
    // What is derived is checked against its own snapshot, so it can have another connection and core.
    std::atomic<bool> isAbandoned = false;
    std::future<QStringList> derived =
        std::async(std::launch::async, [&, path = store.path(), access = store.access()] {
            Store own(path, access);
            return checkDerived(own, [&](qint64, qint64) {
                if (isAbandoned)
                    throw Cancelled();
            });
        });
    const auto abandon = qScopeGuard([&] { isAbandoned = true; });

    const Snapshot snapshot(store);
    Verification result;
    Problems problems;
    problems.during([&] {
        const Record last = lastRecord(store);
        result.entries = last.tally.entries;
        result.head = last.hash;
        if (!checkChain(store, knownHead, problems.report, partOf(progress, 0, 950)) && !knownHead.isEmpty())
            problems.report(fill(
                Text::tr(
                    "The head %1 is not in the chain: history was cut or rebuilt, or this is another ledger."),
                knownHead.toHex()));
    });
    while (derived.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready)
        progress(950, 1000);
    std::ranges::for_each(derived.get(), problems.report);
    result.problems = problems.found;
    return result;
}

} // namespace hl
