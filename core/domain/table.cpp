#include "domain/table.h"

#include "domain/text.h"

#include <QRegularExpression>

namespace hl {

namespace {

// The whole of a cell's text, on one line.
QString wholeText(const Cell& cell, const Zone& zone) {
    if (const auto* text = std::get_if<QString>(&cell))
        return printable(*text);
    if (const auto* number = std::get_if<qint64>(&cell))
        return QString::number(*number);
    if (const auto* money = std::get_if<Money>(&cell))
        return money->display();
    if (const auto* at = std::get_if<Instant>(&cell))
        return zone.format(*at);
    const auto* badge = std::get_if<Badge>(&cell);
    return badge != nullptr ? badge->word : QString();
}

} // namespace

QString displayText(const Cell& cell, const Zone& zone) {
    const auto* text = std::get_if<QString>(&cell);
    return wholeText(text != nullptr ? Cell(shortened(*text, 1000).replace(u'\n', u' ').remove(u'\r')) : cell,
                     zone);
}

QString spreadsheetText(const Cell& cell, const Zone& zone) {
    // Formulas, quotes that would swallow later cells, and ids that would be rounded as numbers.
    static const QRegularExpression notTakenAsText(R"(^\s*[=+\-@"']|^(0\d+|\d{12,}|\d+\.\d+|[\d.]+[eE]\d+)$)");
    if (const auto* money = std::get_if<Money>(&cell))
        return money->plain();
    if (const auto* at = std::get_if<Instant>(&cell))
        return toRfc3339(*at + zone.offset(*at)).first(19).replace(u'T', u' ');
    const QString text = wholeText(cell, zone);
    return std::holds_alternative<QString>(cell) && !text.isEmpty() && !text.front().isLetter() &&
                   notTakenAsText.match(text).hasMatch()
               ? u'\'' + text
               : text;
}

QString spreadsheetLine(const std::vector<Cell>& cells, const Zone& zone) {
    QStringList texts;
    for (const Cell& cell : cells)
        texts << spreadsheetText(cell, zone);
    return texts.join(u'\t') + u'\n';
}

Json rowJson(const std::vector<Column>& columns, const Row& row) {
    const auto valueOf = []<class Held>(const Held& held) -> Json {
        if constexpr (std::same_as<Held, std::monostate>)
            return nullptr;
        else if constexpr (std::same_as<Held, Badge>)
            return held.word;
        else
            return held;
    };
    QByteArrayList names;
    for (const Column& column : columns)
        names << column.title.toLower().remove(u'\'').replace(u' ', u'_').toUtf8();
    std::vector<Json::Field> fields;
    for (const Cell& cell : row.cells)
        fields.emplace_back(names.at(std::ssize(fields)).constData(), std::visit(valueOf, cell));
    return Json::object(fields);
}

QString spreadsheetHeader(const std::vector<Column>& columns) {
    QStringList titles;
    for (const Column& column : columns)
        titles << column.title;
    return titles.join(u'\t') + u'\n';
}

} // namespace hl
