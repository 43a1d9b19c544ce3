#pragma once

#include "cli/command.h"
#include "ledger/decisions.h"

namespace hl::cli {

QList<QCommandLineOption> intentOptions();
Intent intentFrom(const Arguments& arguments, Store& store);

// With the intent's options too.
QList<QCommandLineOption> postingOptions();

// A two-line entry from --debit, --credit, --amount and --currency. `start` fills in those left out.
Entry entryFrom(const Arguments& arguments, const Suggestion& start);

} // namespace hl::cli
