#pragma once

#include <QtGlobal>

#include <string>
#include <vector>

namespace hl {

class Database;

inline constexpr qint64 applicationId = 0x486b4c64; // "HkLd"
inline constexpr qint64 formatVersion = 1;

// The append-only tables. The chain hashes these numbers, so they never change.
enum class Fact : quint8 {
    Chain,
    Setting,
    Dictionary,
    Delivery,
    Event,
    Claim,
    Account,
    Entry,
    Posting,
    Message,
    Attempt,
    Mailbox,
    Concern,
    Wait,
    Decision,
    Close,
    Marker,
    Reported,
};

struct FactTable {
    std::string name;
    // Declarations. Every table's first column is `position`, which is not listed.
    std::vector<std::string> columns;
    // The primary key, then any other unique key; columns are separated by ", ".
    std::vector<std::string> keys;
    // Whether the primary key's order is also the order of positions.
    bool isInPositionOrder = true;
    // Whether a second insert of a key is an expected repeat, and so ignored rather than refused.
    bool ignoresRepeats = false;
};

const std::vector<FactTable>& factTables();
inline const FactTable& tableOf(Fact fact) {
    return factTables().at(size_t(fact));
}

void createSchema(Database& database);

// The names of tables, indexes and triggers that are missing, changed or foreign. Added indexes are harmless.
std::vector<std::string> alteredSchemaParts(Database& database);

} // namespace hl
