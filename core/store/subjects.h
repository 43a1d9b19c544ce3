#pragma once

#include "domain/entry.h"

#include <functional>
#include <unordered_map>

namespace hl {

class Database;

// Which records have claims or entries about a subject. An index on random tokens costs a page write for each
// insert, so the newest pairs wait in memory and go in together, sorted. After a crash they are read again
// from the facts.
class Subjects {
public:
    // Reads the records up to `head` that this writer has not seen.
    void catchUp(Database& database, Position head);
    void add(Token subject, Position position);
    [[nodiscard]] std::vector<Position> positionsOf(Database& database, Token subject) const;
    // Call it before each commit.
    void writeIfDue(Database& database, Position head);

    size_t mostWaiting = 32'768;

private:
    std::unordered_multimap<Token, Position> m_waiting;
    Position m_written = 0;
    Position m_seen = 0;
};

// How far a derived index has been written.
Position indexedThrough(Database& database, const char* index);
void setIndexedThrough(Database& database, const char* index, Position position);

void checkSubjects(Database& database, const std::function<void(const QString&)>& report);

} // namespace hl
