#pragma once

#include "domain/error.h"
#include "store/value.h"

#include <QSqlDatabase>
#include <QVariant>

#include <map>
#include <memory>
#include <span>

class QSqlQuery;

namespace hl {

class DatabaseFailure : public Failure {
public:
    DatabaseFailure(const QString& message, int sqliteCode) : Failure(message), code(sqliteCode) {}
    int code;

    [[nodiscard]] bool isBusy() const { return code == 5; }
    [[nodiscard]] bool isDamage() const { return code == 11; }
    [[nodiscard]] bool isNotDatabase() const { return code == 26; }
};

// The rows of one query, read forward. Destroying it ends the read.
class Rows {
public:
    Rows(QSqlQuery* query, const QString* file) : m_query(query), m_file(file) {}
    Q_DISABLE_COPY_MOVE(Rows)
    ~Rows();

    bool next();
    [[nodiscard]] QVariant value(int column) const;
    [[nodiscard]] qint64 integer(int column) const { return value(column).toLongLong(); }
    [[nodiscard]] Instant instant(int column) const { return fromMicros(integer(column)); }
    [[nodiscard]] std::optional<Instant> optionalInstant(int column) const;
    [[nodiscard]] QString text(int column) const { return value(column).toString(); }
    [[nodiscard]] QByteArray bytes(int column) const { return value(column).toByteArray(); }

private:
    QSqlQuery* m_query;
    const QString* m_file;
};

// One SQLite connection, for the thread that opened it. Statements are prepared once; `?` takes the next
// value. Every call throws DatabaseFailure.
class Database {
public:
    using Values = std::initializer_list<Value>;

    // `options` is the query part of a SQLite URI, such as "mode=rw".
    Database(const QString& path, const QString& options, std::chrono::milliseconds busyTimeout);
    Q_DISABLE_COPY_MOVE(Database)
    ~Database();

    Rows query(std::string_view sql, Values values = {});
    qint64 run(std::string_view sql, Values values = {}) { return run(sql, std::span(values)); }
    qint64 run(std::string_view sql, std::span<const Value> values); // Returns the number of rows changed.

    // The first column of the first row; empty if there is none or it is NULL.
    std::optional<qint64> integer(std::string_view sql, Values values = {});
    std::vector<qint64> integers(std::string_view sql, Values values = {});

    // Ends the open transaction, if there still is one, keeping nothing.
    void rollBack() noexcept;

private:
    QSqlQuery& execute(std::string_view sql, std::span<const Value> values);
    void close();

    QString m_file;
    QSqlDatabase m_connection;
    std::map<std::string, std::unique_ptr<QSqlQuery>, std::less<>> m_statements;
    QStringList m_placeholders;
};

// "[1,2,3]", for `IN (SELECT value FROM json_each(?))`.
QByteArray idList(std::span<const qint64> ids);

} // namespace hl
