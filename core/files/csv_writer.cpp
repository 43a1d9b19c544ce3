#include "files/writers.h"

#include <csv.h>

namespace hl {

QByteArray csvLine(const std::vector<Cell>& cells, const Zone& zone) {
    QByteArray line;
    for (const Cell& cell : cells) {
        QByteArray text = spreadsheetText(cell, zone).toUtf8();
        // Some spreadsheets split on semicolons too.
        if (text.contains(',') || text.contains('"') || text.contains(';') || text.startsWith(' ') ||
            text.endsWith(' ')) {
            QByteArray quoted((2 * text.size()) + 2, Qt::Uninitialized);
            text = quoted.first(qsizetype(
                csv_write(quoted.data(), size_t(quoted.size()), text.constData(), size_t(text.size()))));
        }
        line.append(text).append(',');
    }
    line.chop(1);
    return line + '\n';
}

Facts writeCsv(QIODevice& out, const Document& document) {
    std::vector<Cell> titles;
    for (const Column& column : document.columns)
        titles.emplace_back(column.title);
    out.write(csvLine(titles, document.zone));
    return document.read([&](const Row& row) { out.write(csvLine(row.cells, document.zone)); });
}

} // namespace hl
