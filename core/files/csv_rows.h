#pragma once

#include "files/input_file.h"

#include <QByteArrayList>
#include <QStringList>

#include <functional>

namespace hl {

struct CsvLayout {
    char separator = ',';
    qint64 headerLine = 0;
    QStringList columns;

    // Finds the separator and the header, below any title, from the start of a file. The header is the first
    // row that has a column which `isKnown`, or failing that the first of the widest.
    static CsvLayout of(const QByteArray& start, const std::function<bool(const QString&)>& isKnown);
};

// The rows below the header that are not empty, each with the line it starts on. Throws BadInput.
void forEachCsvRow(QByteArray start, InputFile& file, const CsvLayout& layout,
                   const std::function<void(qint64 line, const QByteArrayList& cells)>& take);

} // namespace hl
