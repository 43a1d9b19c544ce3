#pragma once

#include "domain/world.h"
#include "store/chain.h"
#include "store/store.h"
#include "store/subjects.h"

#include <unordered_set>

namespace hl {

// What a writer remembers between transactions. It is trusted only while the chain's head is unchanged.
struct WriteCache {
    QByteArray head;
    Subjects subjects;

    // Each is read when it is first needed.
    struct Figures {
        std::optional<std::map<Currency, quint64>> turnover;
        std::optional<Instant> closedThrough;
        std::optional<bool> hasReportedMovements;
    } figures;
};

// The one way to add facts: BEGIN IMMEDIATE, any number of records, and a rollback unless commit() is called.
class Transaction {
public:
    Transaction(Store& store, const World& world, WriteCache& cache);
    Q_DISABLE_COPY_MOVE(Transaction)
    ~Transaction();

    // The open record's position and recorded time.
    [[nodiscard]] Position position() const { return m_head.position + 1; }
    Instant now();
    void recordAfter(Instant at) { m_now = std::max(now(), at + Duration(1)); }
    Tally& tally() { return m_tally; }
    [[nodiscard]] size_t rowsInRecord() const { return m_hasher.rowCount(); }

    // A row's values, in the order of its table's columns, less the position.
    void append(Fact table, Database::Values row);
    // False if the table's unique key is taken, and then nothing is added.
    bool appendIfFirst(Fact table, Database::Values row);

    // Closes the open record, if it has any rows, and hashes it onto the chain.
    void seal();
    // Seals, and brings the stored totals up to date, so that a report can be run on what is not yet committed.
    void summarise();
    void commit();

    Store& store() { return *m_store; }
    [[nodiscard]] const World& world() const { return *m_world; }
    WriteCache& cache() { return *m_cache; }
    [[nodiscard]] const Record& head() const { return m_head; }

    bool sendsMessages = true; // Off for history, which subscribers heard of long ago.

private:
    void hash(Fact table, Database::Values row);

    Store* m_store;
    const World* m_world;
    WriteCache* m_cache;
    Record m_head;
    Tally m_tally;
    EntryId m_summarised = 0;
    std::optional<Instant> m_now;
    RecordHasher m_hasher;
    bool m_hasOnlySettings = false;
    bool m_isCommitted = false;
};

} // namespace hl
