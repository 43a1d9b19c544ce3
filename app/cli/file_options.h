#pragma once

#include "cli/command.h"
#include "files/time_reader.h"

namespace hl::cli {

// --column, --input-zone and --date-order, for a file whose columns play these roles.
QList<QCommandLineOption> fileHintOptions(const QString& columnExample);
FileHints fileHintsFrom(const Arguments& arguments, std::span<const char* const> roles);

} // namespace hl::cli
