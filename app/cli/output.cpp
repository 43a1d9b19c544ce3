#include "cli/output.h"

#include <cstdio>

namespace hl::cli {

namespace {

void writeLine(std::FILE* stream, QByteArray bytes) {
    bytes += '\n';
    if (std::fwrite(bytes.constData(), 1, size_t(bytes.size()), stream) != size_t(bytes.size()) &&
        stream == stdout)
        throw Failure(Text::tr("Cannot write to standard output."));
}

// Columns on a terminal: none for combining marks, two for East Asian characters and emoji.
qsizetype terminalWidth(const QString& text) {
    qsizetype width = 0;
    for (const QChar c : text) {
        const auto script = c.unicode() < 0x1100 ? QChar::Script_Latin : c.script();
        const bool isWide = script == QChar::Script_Han || script == QChar::Script_Hiragana ||
                            script == QChar::Script_Katakana || script == QChar::Script_Hangul;
        if (c.category() != QChar::Mark_NonSpacing && c.category() != QChar::Other_Format)
            width += isWide ? 2 : 1;
    }
    return width;
}

} // namespace

void say(const QString& line) {
    writeLine(stdout, printable(line).toUtf8());
}

void warn(const QString& line) {
    writeLine(stderr, printable(line).toUtf8());
}

void sayJson(const Json& json) {
    writeLine(stdout, json.text);
}

void sayVerbatim(const QString& ownText) {
    writeLine(stdout, ownText.toUtf8());
}

TablePrinter::TablePrinter(std::vector<Column> columns, Zone zone, QString indent)
    : m_columns(std::move(columns)), m_zone(std::move(zone)), m_indent(std::move(indent)) {}

void TablePrinter::print(const std::vector<Row>& rows) {
    if (rows.empty())
        return;
    std::vector<QStringList> lines;
    if (m_widths.empty()) {
        m_widths.resize(m_columns.size());
        lines.emplace_back();
        for (const Column& column : m_columns)
            lines.back() << column.title;
    }
    for (const Row& row : rows) {
        lines.emplace_back();
        for (const Cell& cell : row.cells) {
            const QString text = displayText(cell, m_zone);
            const bool isLast = lines.back().size() + 1 == std::ssize(m_columns);
            lines.back() << (isLast ? text : shortened(text));
        }
    }
    for (const QStringList& cells : lines)
        for (size_t column = 0; column < m_widths.size(); ++column)
            m_widths[column] = std::max(m_widths[column], terminalWidth(cells.value(qsizetype(column))));
    for (const QStringList& cells : lines)
        printLine(cells);
}

void TablePrinter::printLine(const QStringList& cells) const {
    QString line = m_indent;
    for (size_t column = 0; column < m_columns.size(); ++column) {
        const QString cell = cells.value(qsizetype(column));
        const QString padding(m_widths[column] - terminalWidth(cell), u' ');
        line += (m_columns[column].isRightAligned() ? padding + cell : cell + padding) + "  ";
    }
    while (line.endsWith(u' '))
        line.chop(1);
    sayVerbatim(line);
}

void sayTable(const Table& table, const Zone& zone, const QString& indent) {
    TablePrinter(table.columns, zone, indent).print(table.rows);
}

QCommandLineOption lastOption() {
    return {"last", Text::tr("Only the last N."), "N"};
}

} // namespace hl::cli
