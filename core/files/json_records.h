#pragma once

#include "files/input_file.h"

#include <functional>

namespace hl {

struct JsonRecord {
    qint64 line = 0;
    QByteArray text; // Not checked: it may be broken, or not JSON at all. Empty if it was too long.
    bool isInListReply = false;
};

// Cuts a file into its JSON objects: one a line, laid out over many lines, in an array, or in a provider's
// list reply. A broken record ends at its line, and takes no other with it. `start` is the file's first piece.
void forEachJsonRecord(QByteArray start, InputFile& file, const std::function<void(const JsonRecord&)>& take);

} // namespace hl
