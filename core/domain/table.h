#pragma once

#include "domain/json_text.h"
#include "domain/zone.h"

#include <variant>

namespace hl {

// What a status means, so that each way of showing it can pick a shape and a colour.
enum class Tone : quint8 { Good, Quiet, Repeat, Waiting, Caution, Conflict, Bad, Undone };

struct Badge {
    QString word;
    Tone tone = Tone::Quiet;
    bool operator==(const Badge&) const = default;
};

using Cell = std::variant<std::monostate, QString, qint64, Money, Instant, Badge>;

struct Column {
    enum class Kind : quint8 { Prose, Word, Name, Number, Amount, Time, Status };
    enum class Use : quint8 {
        Usual,
        Detail,   // Only in a spreadsheet, which has room.
        Unsummed, // A running balance, whose total would mean nothing.
    };
    QString title;
    Kind kind = Kind::Prose;
    Use use = Use::Usual;

    [[nodiscard]] bool isRightAligned() const { return kind == Kind::Number || kind == Kind::Amount; }
};

struct Row {
    qint64 id = 0;
    std::vector<Cell> cells;
};

// What every report returns. The terminal and the window only lay it out.
struct Table {
    std::vector<Column> columns;
    std::vector<Row> rows;
};

// For reading: one line, with grouped digits.
QString displayText(const Cell& cell, const Zone& zone);

// For pasting: amounts and times that a spreadsheet parses, and text that it will not run as a formula.
QString spreadsheetText(const Cell& cell, const Zone& zone);
QString spreadsheetLine(const std::vector<Cell>& cells, const Zone& zone); // Tab-separated.
QString spreadsheetHeader(const std::vector<Column>& columns);

// Its fields are the titles in lower case, joined by underscores.
Json rowJson(const std::vector<Column>& columns, const Row& row);

inline Cell blankIfZero(Money amount) {
    return amount.minor == 0 ? Cell() : Cell(amount);
}

} // namespace hl
