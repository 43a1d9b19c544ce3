#include "store/transaction.h"

#include "store/summaries.h"

namespace hl {

namespace {

// INSERT statements for one table, for a few fixed numbers of rows, so that few need preparing.
class Inserter {
public:
    Inserter(const std::string& table, size_t width) : m_width(width) {
        std::string row = "(?";
        for (size_t column = 1; column < width; ++column)
            row += ",?";
        row += ')';
        for (const size_t rows : {16U, 8U, 4U, 2U, 1U}) {
            // OR FAIL spares SQLite a statement journal; any failure rolls the whole transaction back.
            std::string sql = "INSERT OR FAIL INTO " + table + " VALUES ";
            for (size_t i = 0; i < rows; ++i)
                sql.append(i == 0 ? "" : ",").append(row);
            m_statements.emplace_back(rows, sql);
        }
    }

    void insert(Database& database, std::vector<Value>& values) const {
        std::span<const Value> rest(values);
        for (const auto& [rows, sql] : m_statements)
            for (const size_t count = rows * m_width; rest.size() >= count; rest = rest.subspan(count))
                database.run(sql, rest.first(count));
        values.clear();
    }

    [[nodiscard]] const std::string& oneRow() const { return m_statements.back().second; }

private:
    size_t m_width;
    std::vector<std::pair<size_t, std::string>> m_statements;
};

const std::vector<Inserter>& inserters() {
    static const std::vector<Inserter> all = [] {
        std::vector<Inserter> made;
        for (const FactTable& table : factTables())
            made.emplace_back(table.name, table.columns.size() + 1);
        return made;
    }();
    return all;
}

} // namespace

Transaction::Transaction(Store& store, const World& world, WriteCache& cache)
    : m_store(&store), m_world(&world), m_cache(&cache), m_waiting(factTables().size()) {
    store.run("BEGIN IMMEDIATE");
    try {
        m_head = lastRecord(store);
        m_tally = m_head.tally;
        m_tally.requests =
            std::max(m_tally.requests, store.integer("SELECT max(id) FROM rejection").value_or(0));
        m_written = m_tally;
        m_entriesAtStart = m_tally.entries;
        if (std::exchange(cache.head, {}) != m_head.hash || !cache.turnover) {
            cache.turnover.reset();
            store.accounts.catchUp();
        }
    } catch (...) {
        store.rollBack();
        throw;
    }
}

Transaction::~Transaction() {
    if (m_isCommitted)
        return;
    m_store->rollBack();
    m_store->accounts.forget();
    m_store->bodies.forget();
}

Instant Transaction::now() {
    if (!m_now)
        m_now = std::max(m_world->now(), m_head.recordedAt);
    return *m_now;
}

void Transaction::hash(Fact table, std::span<const Value> row) {
    m_hasOnlySettings = (m_hasOnlySettings || rowsInRecord() == 0) && table == Fact::Setting;
    m_hasher.beginRow(table);
    m_hasher.add(Value(position()));
    for (const Value& value : row)
        m_hasher.add(value);
}

void Transaction::append(Fact table, Database::Values row) {
    if (row.size() != tableOf(table).columns.size())
        throw Failure(fill("A row does not fit the %1 table.", tableOf(table).name.c_str()));
    hash(table, row);
    std::vector<Value>& waiting = m_waiting[size_t(table)];
    waiting.emplace_back(position());
    waiting.insert(waiting.end(), row);
}

bool Transaction::appendIfFirst(Fact table, Database::Values row) {
    std::vector<Value> values{position()};
    values.insert(values.end(), row);
    const std::string sql =
        inserters()[size_t(table)].oneRow() + " ON CONFLICT (" + tableOf(table).keys.front() + ") DO NOTHING";
    const bool isFirst = m_store->run(sql, values) == 1;
    if (isFirst)
        hash(table, row);
    return isFirst;
}

void Transaction::touch(Token subject) {
    if (std::exchange(m_touched[subject], position()) != position())
        m_waitingSubjects.insert(m_waitingSubjects.end(), {subject, position()});
}

std::vector<Position> Transaction::positionsOf(Token subject) {
    if (m_touched.contains(subject))
        flush();
    return m_store->integers("SELECT position FROM subject WHERE token = ?", {subject});
}

void Transaction::seal() {
    if (rowsInRecord() > 0) {
        // A setting has a time of its own and changes no answer. So it leaves the ledger's clock alone,
        // and a ledger that has only been set up can still take history.
        if (m_hasOnlySettings)
            m_now = m_head.recordedAt;
        std::vector<Value>& waiting = m_waiting[size_t(Fact::Chain)];
        waiting.emplace_back(position());
        const size_t start = waiting.size();
        waiting.emplace_back(now());
        for (const auto field : tallyFields)
            waiting.emplace_back(m_tally.*field);
        hash(Fact::Chain, std::span(waiting).subspan(start));
        m_head = {position(), now(), m_tally, m_hasher.finish(m_head.hash)};
        waiting.emplace_back(Blob{m_head.hash});
    }
    m_now.reset();
}

void Transaction::flush() {
    static const Inserter subjects("subject", 2);
    for (size_t table = 0; table < m_waiting.size(); ++table)
        inserters()[table].insert(*m_store, m_waiting[table]);
    subjects.insert(*m_store, m_waitingSubjects);
    m_written = m_head.tally;
}

Store& Transaction::store() {
    flush();
    return *m_store;
}

void Transaction::commit() {
    seal();
    extendSummaries(store(), m_entriesAtStart, m_tally.entries);
    m_store->run("COMMIT");
    m_isCommitted = true;
    m_cache->head = m_head.hash;
}

} // namespace hl
