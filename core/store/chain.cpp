#include "store/chain.h"

#include "domain/digest.h"
#include "domain/text.h"
#include "store/settings.h"

#include <QtEndian>

namespace hl {

Record recordAt(Database& database, Position position) {
    Rows rows =
        database.query("SELECT * FROM chain WHERE position <= ? ORDER BY position DESC LIMIT 1", {position});
    if (!rows.next())
        return {};
    Record record{.position = rows.integer(0), .recordedAt = rows.instant(1)};
    int column = 2;
    for (const auto field : tallyFields)
        record.tally.*field = rows.integer(column++);
    record.hash = rows.bytes(column);
    return record;
}

Record lastRecord(Database& database) {
    return recordAt(database, std::numeric_limits<Position>::max());
}

// Recorded time never decreases, so a binary search over positions needs no index.
Record recordKnownAt(Database& database, Instant at, const Record& from, const Record& to) {
    if (at >= to.recordedAt)
        return to;
    const auto position = database.integer(
        "WITH RECURSIVE search(low, high, at) AS (SELECT ?, ?, ? UNION ALL"
        " SELECT iif(recorded_at <= at, position, low), iif(recorded_at <= at, high, position), at"
        " FROM search JOIN chain ON position = (low + high) / 2 WHERE high - low > 1)"
        " SELECT max(low) FROM search",
        {from.position, to.position, at});
    return position == from.position ? from : recordAt(database, position.value_or(0));
}

namespace {

Moment findMoment(Database& database, const KnownAt& knownAt, Instant now) {
    const Record last = lastRecord(database);
    if (const auto* after = std::get_if<AfterEntry>(&knownAt)) {
        const auto position = database.integer("SELECT position FROM entry WHERE id = ?", {after->entry});
        if (!position && after->entry != 0)
            throw BadInput(
                fill(Text::tr("There is no entry %1. The last is %2."), after->entry, last.tally.entries));
        const auto first =
            database.integer("SELECT position FROM entry WHERE id = 1").value_or(last.position + 1);
        const Record record = recordAt(database, position.value_or(first - 1));
        Moment moment{record, record.recordedAt == Instant() ? ledgerBeginning(database) : record.recordedAt};
        // A record can hold several entries, and the moment may fall between them.
        if (record.tally.messages > recordAt(database, record.position - 1).tally.messages)
            moment.tally.messages -= record.tally.entries - after->entry;
        moment.tally.entries = after->entry;
        return moment;
    }
    const auto* typed = std::get_if<Instant>(&knownAt);
    const Instant at = typed != nullptr ? *typed : std::max(now, last.recordedAt);
    Moment moment{recordKnownAt(database, at, {}, last), at, at >= last.recordedAt};
    const auto rejected = database.integer(
        "SELECT id FROM rejection WHERE recorded_at <= ? ORDER BY recorded_at DESC, id DESC LIMIT 1", {at});
    moment.tally.requests = std::max(moment.tally.requests, rejected.value_or(0));
    return moment;
}

} // namespace

// Reports size their memory by these counts, and each thing counted takes some room in the file.
void checkIsPossible(Database& database, const Tally& tally) {
    const qint64 most = database.integer("PRAGMA page_count").value_or(0) *
                        database.integer("PRAGMA page_size").value_or(0) / 16;
    for (const auto field : tallyFields)
        if (tally.*field < 0 || (tally.*field > most && field != &Tally::requests))
            throw Failure(Text::tr("The ledger is damaged: its counts are impossible. Run verify."));
}

Moment momentAt(Database& database, const KnownAt& knownAt, Instant now) {
    Moment moment = findMoment(database, knownAt, now);
    checkIsPossible(database, moment.tally);
    moment.isBeforeBeginning =
        moment.tally.requests == 0 && moment.tally.entries == 0 && moment.knownAt < ledgerBeginning(database);
    moment.reconstructed = reconstructedSpan(database);
    return moment;
}

char* RecordHasher::grow(size_t size) {
    if (m_size + size > m_bytes.size())
        m_bytes.resize(2 * (m_size + size));
    return m_bytes.data() + std::exchange(m_size, m_size + size);
}

void RecordHasher::beginRow(Fact table) {
    m_starts.push_back(m_size);
    *grow(1) = char(table);
}

void RecordHasher::addNumber(char tag, qint64 number) {
    char* field = grow(9);
    *field = tag;
    qToBigEndian(number, field + 1);
}

void RecordHasher::add(const Value& value) {
    if (value.integer) {
        addNumber('i', *value.integer);
    } else if (value.bytes.isEmpty() && value.type != Value::Type::Stored) {
        *grow(1) = 'n';
    } else {
        addNumber('b', value.bytes.size());
        std::ranges::copy(value.bytes, grow(size_t(value.bytes.size())));
    }
}

QByteArray RecordHasher::finish(const QByteArray& previousHash) {
    m_starts.push_back(m_size);
    m_rows.clear();
    for (size_t row = 0; row + 1 < m_starts.size(); ++row)
        m_rows.emplace_back(m_bytes.data() + m_starts[row], m_starts[row + 1] - m_starts[row]);
    std::ranges::sort(m_rows);
    m_sorted.clear();
    for (const std::string_view row : m_rows)
        m_sorted += row;
    m_size = 0;
    m_starts.clear();
    return sha256({previousHash, m_sorted});
}

} // namespace hl
