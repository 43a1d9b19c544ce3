#include "files/csv_rows.h"

#include "domain/error.h"
#include "domain/text.h"

#include <csv.h>

namespace hl {

namespace {

// libcsv, fed a line at a time so that each row knows where it began.
class CsvReader {
public:
    struct Row {
        qint64 line = 1;
        QByteArrayList cells;
    };

    explicit CsvReader(char separator) {
        csv_init(&m_parser, 0);
        csv_set_delim(&m_parser, static_cast<unsigned char>(separator));
        csv_set_blk_size(&m_parser, 64 << 10);
    }
    Q_DISABLE_COPY_MOVE(CsvReader)
    ~CsvReader() { csv_free(&m_parser); }

    // An empty piece ends the file. Rows are returned, so that no exception has to pass through C.
    std::vector<Row> feed(QByteArrayView piece) {
        if (piece.isEmpty())
            csv_fini(&m_parser, takeCell, endRow, this);
        while (!piece.isEmpty()) {
            const qsizetype length =
                std::min(piece.size(), qsizetype(std::ranges::find(piece, '\n') - piece.begin()) + 1);
            if (m_rowSize == 0)
                m_row.line = m_line;
            if (m_rowSize > 0 || !piece.first(length).trimmed().isEmpty())
                m_rowSize += length;
            if (m_rowSize > longestRecord ||
                csv_parse(&m_parser, piece.data(), size_t(length), takeCell, endRow, this) != size_t(length))
                throw BadInput(
                    fill(Text::tr("Line %1: this row is longer than 10 MiB. Is a closing quote missing?"),
                         m_row.line));
            m_line += piece[length - 1] == '\n' ? 1 : 0;
            piece = piece.sliced(length);
        }
        return std::exchange(m_rows, {});
    }

private:
    static void takeCell(void* bytes, size_t size, void* self) {
        static_cast<CsvReader*>(self)->m_row.cells
            << QByteArray(static_cast<const char*>(bytes), qsizetype(size));
    }
    static void endRow(int /*ending*/, void* self) {
        auto* reader = static_cast<CsvReader*>(self);
        if (!std::ranges::all_of(reader->m_row.cells, &QByteArray::isEmpty))
            reader->m_rows.push_back(reader->m_row);
        reader->m_row.cells.clear();
        reader->m_rowSize = 0;
    }

    csv_parser m_parser{};
    std::vector<Row> m_rows;
    Row m_row;
    qint64 m_line = 1;
    qsizetype m_rowSize = 0;
};

} // namespace

CsvLayout CsvLayout::of(const QByteArray& start, const std::function<bool(const QString&)>& isKnown) {
    constexpr size_t mostTitleRows = 20;
    CsvLayout best;
    std::pair<qsizetype, qsizetype> bestScore{-1, 0};
    for (const char separator : {',', ';', '\t', '|'}) {
        CsvReader reader(separator);
        std::vector<CsvReader::Row> rows = reader.feed(start);
        std::ranges::move(reader.feed({}), std::back_inserter(rows));
        rows.resize(std::min(rows.size(), mostTitleRows));
        for (const auto& [line, cells] : rows) {
            QStringList names;
            for (const QByteArray& cell : cells)
                names << asText(cell).simplified();
            const auto isName = [](const QString& name) {
                return !name.isEmpty() && name[0].isLetter() && !name.contains(u'"') && name.size() < 64;
            };
            const std::pair score(std::ranges::count_if(names, isKnown), std::ranges::count_if(names, isName));
            if (score > bestScore) {
                bestScore = score;
                best = {separator, line, names};
            }
        }
    }
    return best;
}

void forEachCsvRow(QByteArray start, InputFile& file, const CsvLayout& layout,
                   const std::function<void(qint64, const QByteArrayList&)>& take) {
    CsvReader reader(layout.separator);
    bool isPastHeader = false;
    for (QByteArray piece = std::move(start);; piece = file.next()) {
        for (const auto& [line, cells] : reader.feed(piece)) {
            // Files that were joined repeat their header.
            const bool isHeader = std::ranges::equal(cells, layout.columns, {}, [](const QByteArray& cell) {
                return asText(cell.left(80)).simplified();
            });
            if (isPastHeader && !isHeader)
                take(line, cells);
            isPastHeader = isPastHeader || isHeader || line >= layout.headerLine + 1;
        }
        if (piece.isEmpty())
            return;
    }
}

} // namespace hl
