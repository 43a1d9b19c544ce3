#pragma once

#include "domain/typed_time.h"
#include "store/database.h"
#include "store/schema.h"

namespace hl {

// Running counts, stored with every record so that any moment's counts are one read.
struct Tally {
    qint64 entries = 0;
    qint64 voids = 0;
    qint64 requests = 0; // The last delivery's number. Rejected ones count too.
    qint64 posted = 0;
    qint64 noted = 0;
    qint64 held = 0;
    qint64 duplicates = 0;
    qint64 mismatches = 0;
    qint64 messages = 0;
    qint64 sent = 0;
    qint64 dead = 0;
    qint64 concerns = 0;
    qint64 decisions = 0;

    [[nodiscard]] qint64 rejected() const { return requests - posted - noted - held - duplicates - mismatches; }
    [[nodiscard]] qint64 pending() const { return messages - sent - dead; }
    [[nodiscard]] qint64 openConcerns() const { return concerns - decisions; }
    bool operator==(const Tally&) const = default;
};

// In the order of the chain table's columns.
inline constexpr std::array tallyFields{&Tally::entries,  &Tally::voids, &Tally::requests,   &Tally::posted,
                                        &Tally::noted,    &Tally::held,  &Tally::duplicates, &Tally::mismatches,
                                        &Tally::messages, &Tally::sent,  &Tally::dead,       &Tally::concerns,
                                        &Tally::decisions};

// One link of the chain: all the facts that one delivery, void or attempt added. Position 0 is before the
// first.
struct Record {
    Position position = 0;
    Instant recordedAt;
    Tally tally;
    QByteArray hash;
    bool operator==(const Record&) const = default;
};

// The ledger as it was known at some time.
struct Moment : Record {
    Instant knownAt;
    bool isProvisional = false; // Nothing later is recorded, so the answer can still grow.
    bool isBeforeBeginning = false;
    std::optional<Span> reconstructed; // What was rebuilt from another system's log.
};

Record recordAt(Database& database, Position position);
Record lastRecord(Database& database);
Record recordKnownAt(Database& database, Instant at, const Record& from, const Record& to);

void checkIsPossible(Database& database, const Tally& tally); // Throws Failure.
// Throws BadInput for an entry that does not exist.
Moment momentAt(Database& database, const KnownAt& knownAt, Instant now);

// Hashes a record's rows. Their order does not matter, so that verify can read tables in any order.
class RecordHasher {
public:
    void beginRow(Fact table);
    void add(const Value& value);
    [[nodiscard]] size_t rowCount() const { return m_starts.size(); }

    // Returns the record's hash and starts the next record.
    QByteArray finish(const QByteArray& previousHash);

private:
    void addNumber(char tag, qint64 number);
    char* grow(size_t size);

    std::vector<char> m_bytes; // Only ever grows; m_size says how much is in use.
    size_t m_size = 0;
    std::vector<size_t> m_starts;
    std::vector<std::string_view> m_rows;
    std::string m_sorted;
};

} // namespace hl
