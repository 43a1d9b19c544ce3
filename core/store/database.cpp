#include "store/database.h"

#include "domain/text.h"

#include <QFileInfo>
#include <QUrl>
#include <sqlite3.h>

namespace hl {

Rows::~Rows() {
    sqlite3_reset(m_statement);
}

bool Rows::next() {
    const int result = sqlite3_step(m_statement);
    if (result != SQLITE_ROW && result != SQLITE_DONE)
        m_database->check(result);
    return result == SQLITE_ROW;
}

bool Rows::isNull(int column) const {
    return sqlite3_column_type(m_statement, column) == SQLITE_NULL;
}

qint64 Rows::integer(int column) const {
    return sqlite3_column_int64(m_statement, column);
}

std::optional<Instant> Rows::optionalInstant(int column) const {
    return isNull(column) ? std::nullopt : std::optional(instant(column));
}

QByteArrayView Rows::view(int column) const {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(m_statement, column));
    return {bytes, sqlite3_column_bytes(m_statement, column)};
}

Value Rows::value(int column) const {
    sqlite3_value* stored = sqlite3_column_value(m_statement, column);
    const int type = sqlite3_value_type(stored);
    if (type == SQLITE_INTEGER)
        return sqlite3_value_int64(stored);
    if (type == SQLITE_NULL)
        return std::optional<qint64>();
    const auto* bytes = static_cast<const char*>(sqlite3_value_blob(stored));
    Value value(QByteArray::fromRawData(bytes, sqlite3_value_bytes(stored)));
    value.type = Value::Type::Stored;
    return value;
}

void Database::Release::operator()(sqlite3* connection) const {
    sqlite3_close_v2(connection);
}

void Database::Release::operator()(sqlite3_stmt* statement) const {
    sqlite3_finalize(statement);
}

Database::Database(const QString& path, const QString& options, std::chrono::milliseconds busyTimeout)
    : m_file(QFileInfo(path).fileName()), m_busyTimeout(busyTimeout) {
    // Counting memory takes a lock for every allocation.
    [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    const QByteArray uri =
        QUrl::fromLocalFile(QFileInfo(path).absoluteFilePath()).toEncoded() + '?' + options.toUtf8();
    sqlite3* connection = nullptr;
    const int result = sqlite3_open_v2(
        uri.constData(), &connection,
        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
    m_connection.reset(connection);
    check(result);
    // SQLite's own handler backs off to a try every 100 ms, and so misses the short gaps that a busy writer
    // leaves.
    const auto tryEachMillisecond = [](void* timeout, int tries) {
        return int(tries < static_cast<std::chrono::milliseconds*>(timeout)->count() && sqlite3_sleep(1) > 0);
    };
    sqlite3_busy_handler(connection, tryEachMillisecond, &m_busyTimeout);
    // The file may be a stranger's, and a view in a table's place could run for ever.
    sqlite3_db_config(connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
}

Database::~Database() = default;

void Database::check(int result) const {
    if (result != SQLITE_OK)
        throw DatabaseFailure(fill("%1: %2.", m_file, sqlite3_errmsg(m_connection.get())), result);
}

sqlite3_stmt* Database::prepared(std::string_view sql, size_t valueCount) {
    if (const auto found = m_statements.find(sql); found != m_statements.end())
        return found->second.get();
    sqlite3_stmt* made = nullptr;
    check(sqlite3_prepare_v3(m_connection.get(), sql.data(), int(sql.size()), SQLITE_PREPARE_PERSISTENT, &made,
                             nullptr));
    std::unique_ptr<sqlite3_stmt, Release> statement(made);
    if (size_t(sqlite3_bind_parameter_count(made)) != valueCount)
        throw Failure("A statement was given the wrong number of values: " + asText(sqlite3_sql(made)));
    return m_statements.emplace(sql, std::move(statement)).first->second.get();
}

void Database::bind(sqlite3_stmt* statement, int first, Values values, bool mustCopy) const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): SQLite's own constant.
    const sqlite3_destructor_type ownership = mustCopy ? SQLITE_TRANSIENT : SQLITE_STATIC;
    for (int index = first; const Value& value : values) {
        const QByteArray& bytes = value.bytes;
        if (value.integer)
            check(sqlite3_bind_int64(statement, index, *value.integer));
        else if (bytes.isEmpty())
            check(sqlite3_bind_null(statement, index));
        else if (value.type == Value::Type::Text)
            check(sqlite3_bind_text(statement, index, bytes.constData(), int(bytes.size()), ownership));
        else
            check(sqlite3_bind_blob(statement, index, bytes.constData(), int(bytes.size()), ownership));
        ++index;
    }
}

Rows Database::query(std::string_view sql, Values values) {
    sqlite3_stmt* statement = prepared(sql, values.size());
    bind(statement, 1, values, true);
    return {statement, this};
}

qint64 Database::run(std::string_view sql, Values values, Values more) {
    sqlite3_stmt* statement = prepared(sql, values.size() + more.size());
    bind(statement, 1, values, false);
    bind(statement, int(values.size()) + 1, more, false);
    for (Rows rows(statement, this); rows.next();)
        ;
    return sqlite3_changes64(m_connection.get());
}

std::optional<qint64> Database::integer(std::string_view sql, Values values) {
    Rows rows = query(sql, values);
    return rows.next() && !rows.isNull(0) ? std::optional(rows.integer(0)) : std::nullopt;
}

std::vector<qint64> Database::integers(std::string_view sql, Values values) {
    std::vector<qint64> numbers;
    for (Rows rows = query(sql, values); rows.next();)
        numbers.push_back(rows.integer(0));
    return numbers;
}

void Database::rollBack() noexcept {
    if (sqlite3_get_autocommit(m_connection.get()) == 0)
        sqlite3_exec(m_connection.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

QByteArray idList(std::span<const qint64> ids) {
    QByteArray list = "[";
    for (const qint64 id : ids)
        list.append(list.size() > 1 ? "," : "").append(QByteArray::number(id));
    return list + ']';
}

} // namespace hl
