#pragma once

#include "domain/world.h"
#include "store/chain.h"
#include "store/store.h"

#include <unordered_set>

namespace hl {

// What a writer remembers between transactions. It is trusted only while the chain's head is unchanged.
struct WriteCache {
    QByteArray head;
    std::optional<std::map<Currency, quint64>> turnover;
};

// The one way to add facts: BEGIN IMMEDIATE, any number of records, and a rollback unless commit() is called.
// Rows wait in memory and go in many to a statement.
class Transaction {
public:
    Transaction(Store& store, const World& world, WriteCache& cache);
    Q_DISABLE_COPY_MOVE(Transaction)
    ~Transaction();

    // The open record's position and recorded time.
    [[nodiscard]] Position position() const { return m_head.position + 1; }
    Instant now();
    Tally& tally() { return m_tally; }
    [[nodiscard]] size_t rowsInRecord() const { return m_hasher.rowCount(); }

    // A row's values, in the order of its table's columns, less the position.
    void append(Fact table, Database::Values row);
    // Inserts at once. False if the table's unique key is taken, and then nothing is added.
    bool appendIfFirst(Fact table, Database::Values row);

    // Notes that the open record touches a subject; and the records that have.
    void touch(Token subject);
    std::vector<Position> positionsOf(Token subject);

    // Closes the open record, if it has any rows, and hashes it onto the chain.
    void seal();
    void commit();

    // The store, with every appended row readable.
    Store& store();
    // The store with rows perhaps still waiting: for its caches, and for rows that are known to be written.
    Store& storeAsWritten() { return *m_store; }
    [[nodiscard]] const Tally& written() const { return m_written; }

    [[nodiscard]] const World& world() const { return *m_world; }
    WriteCache& cache() { return *m_cache; }
    [[nodiscard]] const Record& head() const { return m_head; }

    bool sendsMessages = true; // Off for history, which subscribers heard of long ago.

private:
    void hash(Fact table, std::span<const Value> row);
    void flush();

    Store* m_store;
    const World* m_world;
    WriteCache* m_cache;
    Record m_head;
    Tally m_tally;
    Tally m_written;
    EntryId m_entriesAtStart = 0;
    std::optional<Instant> m_now;
    RecordHasher m_hasher;
    std::vector<std::vector<Value>> m_waiting;
    std::vector<Value> m_waitingSubjects;
    std::unordered_map<Token, Position> m_touched;
    bool m_hasOnlySettings = false;
    bool m_isCommitted = false;
};

} // namespace hl
