#pragma once

#include "cli/command.h"

namespace hl::cli {

// The manual page and shell completion are made from the commands themselves, so that they cannot go stale.

QString manPage(const Commands& commands);
// What could follow these words. Empty where a file's name would.
QStringList completionsAfter(const Commands& commands, const QStringList& words);

} // namespace hl::cli
