#pragma once

#include "domain/error.h"
#include "store/value.h"

#include <map>
#include <memory>
#include <span>
#include <unordered_map>

struct sqlite3;
struct sqlite3_stmt;

namespace hl {

class DatabaseFailure : public Failure {
public:
    DatabaseFailure(const QString& message, int sqliteCode) : Failure(message), code(sqliteCode) {}
    int code;

    [[nodiscard]] bool isBusy() const { return code == 5; }
    [[nodiscard]] bool isDamage() const { return code == 11; }
    [[nodiscard]] bool isNotDatabase() const { return code == 26; }
};

class Database;

// The rows of one query, read forward. Destroying it ends the read.
class Rows {
public:
    Rows(sqlite3_stmt* statement, const Database* database) : m_statement(statement), m_database(database) {}
    Q_DISABLE_COPY_MOVE(Rows)
    ~Rows();

    bool next();
    [[nodiscard]] bool isNull(int column) const;
    [[nodiscard]] qint64 integer(int column) const;
    [[nodiscard]] Instant instant(int column) const { return fromMicros(integer(column)); }
    [[nodiscard]] std::optional<Instant> optionalInstant(int column) const;
    [[nodiscard]] QString text(int column) const { return QString::fromUtf8(view(column)); }
    [[nodiscard]] QByteArray bytes(int column) const { return view(column).toByteArray(); }
    // Both are valid until the next row.
    [[nodiscard]] QByteArrayView view(int column) const;
    [[nodiscard]] Value value(int column) const;

private:
    sqlite3_stmt* m_statement;
    const Database* m_database;
};

// One SQLite connection, for one thread at a time. Statements are prepared once; `?` takes the next value.
// Every call throws DatabaseFailure.
class Database {
public:
    using Values = std::initializer_list<Value>;

    // `options` is the query part of a SQLite URI, such as "mode=rw".
    Database(const QString& path, const QString& options, std::chrono::milliseconds busyTimeout);
    Q_DISABLE_COPY_MOVE(Database)
    ~Database();

    Rows query(std::string_view sql, Values values = {});
    // Each returns the number of rows changed.
    qint64 run(std::string_view sql, Values values = {}) { return run(sql, values, {}); }
    qint64 run(std::string_view sql, Values values, Values more);
    // The first column of the first row; empty if there is none or it is NULL.
    std::optional<qint64> integer(std::string_view sql, Values values = {});
    std::vector<qint64> integers(std::string_view sql, Values values = {});
    // Ends the open transaction, if there still is one, keeping nothing.
    void rollBack() noexcept;

private:
    friend class Rows;
    struct Release {
        void operator()(sqlite3* connection) const;
        void operator()(sqlite3_stmt* statement) const;
    };
    struct TextHash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    sqlite3_stmt* prepared(std::string_view sql, size_t valueCount);
    void bind(sqlite3_stmt* statement, int first, Values values, bool mustCopy) const;
    void check(int result) const;

    QString m_file;
    std::chrono::milliseconds m_busyTimeout;
    std::unique_ptr<sqlite3, Release> m_connection;
    std::unordered_map<std::string, std::unique_ptr<sqlite3_stmt, Release>, TextHash, std::equal_to<>>
        m_statements;
};

// "[1,2,3]", for `IN (SELECT value FROM json_each(?))`.
QByteArray idList(std::span<const qint64> ids);

} // namespace hl
