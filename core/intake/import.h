#pragma once

#include "domain/json_text.h"
#include "intake/log_reader.h"

namespace hl {

enum class ImportMode : quint8 { Unsaid, AsNow, AsReceived };

struct ImportPlan {
    QString input;
    QString source;
    ImportMode mode = ImportMode::Unsaid; // Logged deliveries need a choice.
    FileHints format;
    bool sendsMessages = false;
};

struct ImportResult {
    using Counts = std::array<qint64, 6>; // In the order of Outcome.
    Counts counts{};
    qint64 skipped = 0; // Imported before. They are among the duplicates, but were not stored again.

    [[nodiscard]] qint64 rejected() const { return counts.back(); }
    [[nodiscard]] Json json() const;
    [[nodiscard]] QString summary() const;
};

// Reads the whole file first, so that a missing choice costs nothing; then books it through the live handler,
// a batch at a time. After a cancel or a kill, running it again carries on.
ImportResult importFile(const QString& ledgerPath, const ImportPlan& plan,
                        const std::function<void(const QString&)>& reportRejected,
                        const Progress& progress = ignoreProgress);

} // namespace hl
