#include "intake/log_reader.h"

#include "domain/typed_time.h"
#include "files/csv_rows.h"
#include "files/json_records.h"
#include "senders/json.h"

#include <QRegularExpression>

namespace hl {

namespace {

enum Role : quint8 { ReceivedAt, HeaderList, Body };

struct Enough : std::exception {};

bool looksLikeJson(const QByteArray& start) {
    // A CSV file's header comes before any brace. A title or a comment may come before the first JSON record.
    static const QRegularExpression form(R"(\A([^\n,;\t|]*\n)*?\s*[\[{])");
    const QString text = QString::fromLatin1(start.left(2000));
    return text.trimmed().isEmpty() ||
           (form.match(text).hasMatch() && plainName(text.section(u'\n', 0, 0)) != "body");
}

Headers headersIn(const QByteArray& text);

Headers headersIn(const JsonValue& object) {
    if (object.type() == JsonValue::Type::String && !object.scalar().isEmpty())
        return headersIn(object.scalar());
    if (!object.isAbsent() && object.type() != JsonValue::Type::Object &&
        object.type() != JsonValue::Type::String)
        object.fail("an object of names and values");
    Headers headers;
    for (const QString& name : object.keys()) {
        const std::string key = name.toStdString();
        for (const JsonValue& value :
             object[key].type() == JsonValue::Type::Array ? object[key].items() : std::vector{object[key]})
            headers.add(name.toUtf8().simplified().replace(':', ""), value.scalar().simplified());
    }
    return headers;
}

Headers headersIn(const QByteArray& text) {
    try {
        return headersIn(JsonDocument(text).root());
    } catch (const BadInput&) {
        throw BadInput(
            fill(Text::tr("The headers are not a JSON object of names and values: %1"), shortened(text)));
    }
}

QByteArray bodyInCell(const QByteArray& cell) {
    if (cell.startsWith("\\x")) // PostgreSQL's bytea.
        return QByteArray::fromHex(cell.mid(2));
    try {
        if (cell.contains('\n') || cell.contains('\\'))
            const JsonDocument check(cell);
    } catch (const BadInput&) {
        throw BadInput(cell.contains('\n') ? fill(Text::tr("The body is not JSON, and takes up %1 lines, none "
                                                           "of which went in. Is a closing quote missing?"),
                                                  cell.count('\n') + 1)
                                           : Text::tr("The body is not JSON. If the dump added backslashes, as "
                                                      "MySQL's does, dump it as JSON Lines."));
    }
    return cell;
}

class LogReader {
public:
    explicit LogReader(FileHints format) : m_format(std::move(format)) {}

    [[nodiscard]] bool plays(Role role, const QString& column) const {
        const QString name = plainName(column);
        const QString wanted = plainName(m_format.columns.value(logRoles.at(role), logRoles.at(role)));
        return name == wanted || (role == ReceivedAt && name == wanted + "utc");
    }
    [[nodiscard]] qsizetype find(Role role, const QStringList& columns) const {
        const auto found =
            std::ranges::find_if(columns, [&](const QString& column) { return plays(role, column); });
        return found == columns.end() ? -1 : found - columns.begin();
    }

    void readJson(const QByteArray& text, LogRecord& record) {
        if (text.isEmpty())
            throw BadInput(Text::tr("This record is longer than 10 MiB."));
        const JsonDocument document(text);
        const JsonValue root = document.root();
        if (const QStringList fields = root.keys(); std::exchange(m_fields, fields) != fields)
            m_places = {find(ReceivedAt, fields), find(HeaderList, fields), find(Body, fields)};
        const auto field = [&](Role role) { return m_fields.value(m_places.at(role)).toStdString(); };
        if (m_places[Body] < 0 || (m_places[ReceivedAt] < 0 && m_places[HeaderList] < 0 &&
                                   m_fields.size() > 1 && m_format.columns.isEmpty())) {
            record.request.body = text;
            return;
        }
        const std::array names{field(ReceivedAt), field(HeaderList), field(Body)};
        const JsonValue body = root[names[Body]];
        record.request.body =
            body.type() == JsonValue::Type::String ? body.scalar() : rawJsonField(text, names[Body]);
        record.request.headers = headersIn(root[names[HeaderList]]);
        if (m_places[ReceivedAt] >= 0)
            readTime(asText(root[names[ReceivedAt]].scalar()), m_fields[m_places[ReceivedAt]], record);
    }

    void useColumns(const QStringList& columns) {
        m_fields = columns;
        m_places = {find(ReceivedAt, columns), find(HeaderList, columns), find(Body, columns)};
        for (const Role role : {Body, ReceivedAt, HeaderList})
            if (m_places.at(role) < 0 && (role == Body || m_format.columns.contains(logRoles.at(role))))
                throw BadInput(fill(
                    Text::tr("No column is named %1. The columns are: %2. Name one with --column %3=NAME."),
                    m_format.columns.value(logRoles.at(role), "body"), shortened(columns.join(", "), 300),
                    logRoles.at(role)));
    }

    void readRow(const QByteArrayList& cells, LogRecord& record) const {
        if (m_places[Body] >= cells.size())
            throw BadInput(
                fill(Text::tr("This row has %1 cells, and the header has %2."), cells.size(), m_fields.size()));
        record.request.body = bodyInCell(cells[m_places[Body]]);
        if (const QByteArray headers = cells.value(m_places[HeaderList]);
            !headers.isEmpty() && headers != "NULL" && headers != "\\N")
            record.request.headers = headersIn(headers);
        if (m_places[ReceivedAt] >= 0)
            readTime(asText(cells.value(m_places[ReceivedAt])), m_fields[m_places[ReceivedAt]], record);
    }

private:
    void readTime(const QString& logged, const QString& column, LogRecord& record) const {
        record.timeAsLogged = logged.simplified();
        record.receivedAt = m_format.times.read(logged, column);
    }

    FileHints m_format;
    QStringList m_fields;
    std::array<qsizetype, 3> m_places{-1, -1, -1};
};

} // namespace

QStringList columnsOf(const QString& path) {
    InputFile file(path);
    const QByteArray start = file.next();
    if (!looksLikeJson(start))
        return CsvLayout::of(start, [](const QString& name) { return plainName(name) == "body"; }).columns;
    QStringList fields;
    try {
        forEachJsonRecord(start, file, [&](const JsonRecord& record) {
            if (record.text.startsWith('{')) {
                fields = JsonDocument(record.text).root().keys();
                throw Enough();
            }
        });
    } catch (const std::exception&) {
        return fields;
    }
    return fields;
}

void forEachLogRecord(const QString& path, const FileHints& format,
                      const std::function<bool(const LogRecord&)>& take, const Progress& progress) {
    InputFile file(path);
    LogReader reader(format);
    const auto offer = [&](qint64 line, bool isInListReply, const std::function<void(LogRecord&)>& read) {
        LogRecord record{{line}, {}, isInListReply, {}};
        try {
            read(record);
        } catch (const MissingChoice& missing) {
            throw BadInput(fill(Text::tr("Line %1: %2"), line, missing.message()));
        } catch (const BadInput& error) {
            record.error = error.message();
        }
        progress(file.position(), file.size());
        if (!take(record))
            throw Enough();
    };
    try {
        const QByteArray start = file.next();
        if (looksLikeJson(start)) {
            forEachJsonRecord(start, file, [&](const JsonRecord& json) {
                offer(json.line, json.isInListReply,
                      [&](LogRecord& record) { reader.readJson(json.text, record); });
            });
            return;
        }
        const CsvLayout layout = CsvLayout::of(start, [&](const QString& name) {
            return reader.plays(Body, name) || reader.plays(ReceivedAt, name);
        });
        reader.useColumns(layout.columns);
        forEachCsvRow(start, file, layout, [&](qint64 line, const QByteArrayList& cells) {
            offer(line, false, [&](LogRecord& record) { reader.readRow(cells, record); });
        });
    } catch (const Enough&) {
        return;
    }
}

} // namespace hl
