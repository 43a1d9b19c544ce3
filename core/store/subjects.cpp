#include "store/subjects.h"

#include "domain/text.h"
#include "store/database.h"

namespace hl {

namespace {
using SubjectPairs = std::vector<std::pair<Token, Position>>;

SubjectPairs sortedPairs(Rows rows) {
    SubjectPairs pairs;
    while (rows.next())
        pairs.emplace_back(rows.integer(0), rows.integer(1));
    std::ranges::sort(pairs);
    pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
    return pairs;
}

SubjectPairs pairsInFacts(Database& database, Position after, Position last) {
    return sortedPairs(
        database.query("SELECT subject, position FROM claim WHERE position > ?1 AND position <= ?2 UNION ALL"
                       " SELECT subject, position FROM entry WHERE subject NOTNULL AND position <= ?2"
                       " AND id > ifnull((SELECT entries FROM chain WHERE position = ?1), 0)",
                       {after, last}));
}
} // namespace

Position indexedThrough(Database& database, const char* index) {
    return database.integer("SELECT position FROM indexed_through WHERE name = ?", {index}).value_or(0);
}

void setIndexedThrough(Database& database, const char* index, Position position) {
    database.run("REPLACE INTO indexed_through VALUES (?, ?)", {index, position});
}

void Subjects::catchUp(Database& database, Position head) {
    if (const Position written = indexedThrough(database, "subject"); written != m_written) {
        m_waiting.clear();
        m_seen = m_written = written;
    }
    for (const auto& pair : pairsInFacts(database, std::exchange(m_seen, head), head))
        m_waiting.insert(pair);
}

void Subjects::add(Token subject, Position position) {
    const auto [first, last] = m_waiting.equal_range(subject);
    if (std::none_of(first, last, [&](const auto& pair) { return pair.second == position; }))
        m_waiting.emplace(subject, position);
}

std::vector<Position> Subjects::positionsOf(Database& database, Token subject) const {
    std::vector<Position> positions =
        database.integers("SELECT position FROM subject WHERE token = ?", {subject});
    for (auto [pair, last] = m_waiting.equal_range(subject); pair != last; ++pair)
        positions.push_back(pair->second);
    std::ranges::sort(positions);
    return positions;
}

void Subjects::writeIfDue(Database& database, Position head) {
    m_seen = head;
    if (m_waiting.size() < mostWaiting)
        return;
    SubjectPairs pairs(m_waiting.begin(), m_waiting.end());
    std::ranges::sort(pairs);
    for (const auto& [subject, position] : pairs)
        database.run("INSERT OR FAIL INTO subject VALUES (?, ?)", {subject, position});
    setIndexedThrough(database, "subject", head);
    m_waiting.clear();
    m_written = head;
}

void checkSubjects(Database& database, const std::function<void(const QString&)>& report) {
    if (sortedPairs(database.query("SELECT token, position FROM subject")) !=
        pairsInFacts(database, 0, indexedThrough(database, "subject")))
        report(Text::tr("The index of movements does not match the claims and entries."));
}

} // namespace hl
