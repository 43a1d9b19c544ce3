#pragma once

#include "cli/command.h"
#include "domain/json_text.h"
#include "domain/table.h"
#include "reports/id_list.h"

namespace hl::cli {

// Each prints one line. Control characters are spelled out, so that a sender's text cannot drive the terminal.
void say(const QString& line = {});
void warn(const QString& line);
void sayJson(const Json& json);
void sayVerbatim(const QString& ownText);

// Aligned columns. A long table is printed in parts, and the first part sets the widths.
class TablePrinter {
public:
    TablePrinter(std::vector<Column> columns, Zone zone, QString indent = {});
    void print(const std::vector<Row>& rows);

private:
    void printLine(const QStringList& cells) const;

    std::vector<Column> m_columns;
    Zone m_zone;
    QString m_indent;
    std::vector<qsizetype> m_widths;
};

void sayTable(const Table& table, const Zone& zone, const QString& indent = {});

QCommandLineOption lastOption();

// Prints the things with these ids a page at a time: as JSON lines, or as a table under `heading`.
template <class Read, class ToRow, class ToJson>
ExitStatus sayList(const Arguments& arguments, Store& store, const QString& heading, const IdList& ids,
                   std::vector<Column> columns, Read read, ToRow toRow, ToJson toJson) {
    constexpr qint64 pageSize = 2000;
    const bool asJson = arguments.has("json");
    const qint64 start = arguments.has("last") ? std::max<qint64>(0, ids.size() - arguments.number("last")) : 0;
    if (!asJson) {
        say(heading);
        say(start == ids.size() ? Text::tr("Nothing to list.") : QString());
    }
    TablePrinter printer(std::move(columns), store.zone());
    for (qint64 first = start; first < ids.size(); first += pageSize) {
        std::vector<Row> rows;
        for (const auto& item : read(ids.slice(first, pageSize))) {
            if (asJson)
                sayJson(toJson(item));
            else
                rows.push_back(toRow(item));
        }
        printer.print(rows);
    }
    return Fine;
}

} // namespace hl::cli
