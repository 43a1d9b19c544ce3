#include "store/database.h"

#include "domain/text.h"

#include <QFileInfo>
#include <QSqlError>
#include <QSqlQuery>
#include <QUrl>

#include <atomic>

namespace hl {

namespace {
DatabaseFailure failureIn(const QString& file, const QSqlError& error) {
    const QString cause = error.databaseText().isEmpty() ? error.text() : error.databaseText();
    return {fill("%1: %2.", file, cause), error.nativeErrorCode().toInt()};
}
} // namespace

Rows::~Rows() {
    m_query->finish();
}

bool Rows::next() {
    if (m_query->next())
        return true;
    if (m_query->lastError().isValid())
        throw failureIn(*m_file, m_query->lastError());
    return false;
}

QVariant Rows::value(int column) const {
    return m_query->value(column);
}

std::optional<Instant> Rows::optionalInstant(int column) const {
    return value(column).isNull() ? std::nullopt : std::optional(instant(column));
}

Database::Database(const QString& path, const QString& options, std::chrono::milliseconds busyTimeout)
    : m_file(QFileInfo(path).fileName()) {
    static std::atomic<qint64> opened = 0;
    m_connection = QSqlDatabase::addDatabase("QSQLITE", fill("hookledger-%1", ++opened));
    const QUrl url = QUrl::fromLocalFile(QFileInfo(path).absoluteFilePath());
    m_connection.setDatabaseName(url.toString(QUrl::FullyEncoded) + u'?' + options);
    m_connection.setConnectOptions(fill("QSQLITE_OPEN_URI;QSQLITE_BUSY_TIMEOUT=%1", busyTimeout.count()));
    if (!m_connection.open()) {
        const QSqlError error = m_connection.lastError();
        close();
        throw failureIn(m_file, error);
    }
}

Database::~Database() {
    close();
}

void Database::close() {
    m_statements.clear();
    const QString name = m_connection.connectionName();
    m_connection = {};
    QSqlDatabase::removeDatabase(name);
}

// Values are bound by name, since Qt formats a name for each value that is bound by position.
QSqlQuery& Database::execute(std::string_view sql, std::span<const Value> values) {
    auto found = m_statements.find(sql);
    if (found == m_statements.end()) {
        while (m_placeholders.size() < std::ssize(values))
            m_placeholders << fill(":v%1", m_placeholders.size());
        const QStringList parts = QString::fromUtf8(sql.data(), std::ssize(sql)).split(u'?');
        if (parts.size() != std::ssize(values) + 1)
            throw Failure("A statement was given the wrong number of values: " + parts.join(u'?'));
        QString text = parts.front();
        for (qsizetype i = 1; const Value& value : values) {
            text += fill(value.type == Value::Type::Text ? "CAST(%1 AS TEXT)" : "%1", m_placeholders[i - 1]);
            text += parts[i++];
        }
        auto query = std::make_unique<QSqlQuery>(m_connection);
        query->setForwardOnly(true);
        if (!query->prepare(text))
            throw failureIn(m_file, query->lastError());
        found = m_statements.emplace(sql, std::move(query)).first;
    }
    QSqlQuery& query = *found->second;
    for (qsizetype i = 0; const Value& value : values) {
        const QString& name = m_placeholders.at(i++);
        if (value.integer)
            query.bindValue(name, *value.integer);
        else
            query.bindValue(name, value.bytes.isEmpty() ? QVariant() : QVariant(value.bytes));
    }
    if (!query.exec()) {
        const QSqlError error = query.lastError();
        m_statements.erase(found);
        throw failureIn(m_file, error);
    }
    return query;
}

Rows Database::query(std::string_view sql, Values values) {
    return {&execute(sql, values), &m_file};
}

qint64 Database::run(std::string_view sql, std::span<const Value> values) {
    QSqlQuery& query = execute(sql, values);
    const qint64 changed = query.numRowsAffected();
    query.finish();
    return changed;
}

std::optional<qint64> Database::integer(std::string_view sql, Values values) {
    Rows rows = query(sql, values);
    return rows.next() && !rows.value(0).isNull() ? std::optional(rows.integer(0)) : std::nullopt;
}

std::vector<qint64> Database::integers(std::string_view sql, Values values) {
    std::vector<qint64> numbers;
    for (Rows rows = query(sql, values); rows.next();)
        numbers.push_back(rows.integer(0));
    return numbers;
}

void Database::rollBack() noexcept {
    QSqlQuery(m_connection).exec("ROLLBACK");
}

QByteArray idList(std::span<const qint64> ids) {
    QByteArrayList numbers;
    for (const qint64 id : ids)
        numbers << QByteArray::number(id);
    return '[' + numbers.join(',') + ']';
}

} // namespace hl
