#include "store/transaction.h"

#include "domain/text.h"
#include "store/summaries.h"

namespace hl {

namespace {
const std::string& insertInto(Fact table) {
    static const std::vector<std::string> all = [] {
        std::vector<std::string> made;
        for (const FactTable& each : factTables()) {
            // OR FAIL spares SQLite a statement journal; any failure rolls the whole transaction back.
            std::string sql = "INSERT OR FAIL INTO " + each.name + " VALUES (?";
            for (size_t column = 0; column < each.columns.size(); ++column)
                sql += ",?";
            made.push_back(
                sql + (each.ignoresRepeats ? ") ON CONFLICT (" + each.keys.front() + ") DO NOTHING" : ")"));
        }
        return made;
    }();
    return all[size_t(table)];
}
} // namespace

Transaction::Transaction(Store& store, const World& world, WriteCache& cache)
    : m_store(&store), m_world(&world), m_cache(&cache) {
    store.run("BEGIN IMMEDIATE");
    try {
        m_head = lastRecord(store);
        m_tally = m_head.tally;
        m_tally.requests =
            std::max(m_tally.requests, store.integer("SELECT max(id) FROM rejection").value_or(0));
        m_summarised = m_tally.entries;
        if (cache.head != m_head.hash) {
            cache.figures = {};
            cache.subjects.catchUp(store, m_head.position);
            store.accounts.catchUp();
        }
    } catch (...) {
        cache = {};
        store.rollBack();
        throw;
    }
}

Transaction::~Transaction() {
    if (m_isCommitted)
        return;
    *m_cache = {};
    m_store->rollBack();
    m_store->accounts.forget();
    m_store->bodies.forget();
}

Instant Transaction::now() {
    if (!m_now)
        m_now = std::max(m_world->now(), m_head.recordedAt);
    return *m_now;
}

void Transaction::hash(Fact table, Database::Values row) {
    m_hasOnlySettings = (m_hasOnlySettings || rowsInRecord() == 0) && table == Fact::Setting;
    m_hasher.beginRow(table);
    m_hasher.add(position());
    for (const Value& value : row)
        m_hasher.add(value);
}

void Transaction::append(Fact table, Database::Values row) {
    if (!appendIfFirst(table, row))
        throw Failure(fill("A row did not go into the %1 table.", tableOf(table).name.c_str()));
}

bool Transaction::appendIfFirst(Fact table, Database::Values row) {
    const bool isFirst = m_store->run(insertInto(table), {position()}, row) == 1;
    if (isFirst)
        hash(table, row);
    return isFirst;
}

void Transaction::seal() {
    if (rowsInRecord() > 0) {
        // A setting has a time of its own and changes no answer. So it leaves the ledger's clock alone,
        // and a ledger that has only been set up can still take history.
        const Instant at = m_hasOnlySettings ? m_head.recordedAt : now();
        const auto appendLink = [&](auto... field) {
            hash(Fact::Chain, {at, m_tally.*field...});
            m_head = {position(), at, m_tally, m_hasher.finish(m_head.hash)};
            m_store->run(insertInto(Fact::Chain), {m_head.position, at, m_tally.*field..., Blob{m_head.hash}});
        };
        std::apply(appendLink, tallyFields);
    }
    m_now.reset();
}

void Transaction::summarise() {
    seal();
    extendSummaries(*m_store, std::exchange(m_summarised, m_tally.entries), m_tally.entries);
}

void Transaction::commit() {
    summarise();
    m_cache->subjects.writeIfDue(*m_store, m_head.position);
    m_store->run("COMMIT");
    m_isCommitted = true;
    m_cache->head = m_head.hash;
}

} // namespace hl
