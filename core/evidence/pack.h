#pragma once

#include "files/document.h"
#include "reports/period.h"
#include "reports/verify.h"

namespace hl {

// An evidence pack: one folder with a period's reports, the requests behind them, and a manifest of hashes.

inline constexpr const char* manifestName = "manifest.json";

// The folder appears whole or not at all. Throws Refusal if it exists and holds anything.
Facts writePack(Store& store, Scope scope, const QString& folder, const Progress& progress);

// Needs no ledger. `path` is the folder or its manifest. `knownHash`, kept elsewhere, is the manifest's SHA-256
// or the chain head that it states.
Verification verifyPack(const QString& path, const QByteArray& knownHash = {},
                        const Progress& progress = ignoreProgress);
bool isPack(const QString& path);

} // namespace hl
