#include "reports/verify.h"

#include "store/chain_check.h"
#include "store/claims.h"
#include "store/messages.h"
#include "store/summaries.h"

namespace hl {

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
    const auto share = [&](qint64 start, qint64 length) {
        return [=](qint64 done, qint64 total) {
            progress(start + (length * done / std::max<qint64>(total, 1)), 1000);
        };
    };
    attempt([&] {
        const Record last = lastRecord(store);
        result.entries = last.tally.entries;
        result.head = last.hash;
        if (!checkChain(store, knownHead, report, share(0, 600)) && !knownHead.isEmpty())
            report(fill(
                Text::tr(
                    "The head %1 is not in the chain: history was cut or rebuilt, or this is another ledger."),
                knownHead.toHex()));
    });
    attempt([&] { checkSummaries(store, result.entries, report, share(600, 150)); });
    attempt([&] { checkClaimIndexes(store, report); });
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
