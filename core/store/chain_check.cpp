#include "store/chain_check.h"

#include "store/chain.h"

#include <deque>

namespace hl {

namespace {

constexpr Position pastEnd = std::numeric_limits<Position>::max();

std::string selectInOrder(const FactTable& table) {
    std::string sql = "SELECT position";
    for (const std::string& column : table.columns)
        sql += ", " + column.substr(0, column.find(' '));
    return sql + " FROM " + table.name + " ORDER BY " +
           (table.isInPositionOrder ? table.keys.front() : "position");
}

// One table's rows, a record at a time.
struct Stream {
    Stream(Store& store, Fact fact) : table(fact), rows(store.query(selectInOrder(tableOf(fact)))) {
        advance();
    }

    void advance() { position = rows.next() ? rows.integer(0) : pastEnd; }

    void hashRow(RecordHasher& hasher, size_t columns) const {
        hasher.beginRow(table);
        for (size_t column = 0; column <= columns; ++column)
            hasher.add(rows.value(int(column)));
    }

    Fact table;
    Rows rows;
    Position position = 0;
};

// Names a record by what its tally says it added, which also names rows that are gone.
QString describeRecord(Store& store, Position position, const std::vector<Fact>& tables) {
    const Tally before = recordAt(store, position - 1).tally;
    const Tally after = recordAt(store, position).tally;
    QStringList parts;
    for (EntryId entry = before.entries + 1; entry <= after.entries && parts.size() < 5; ++entry)
        parts << fill(Text::tr("entry %1"), entry);
    if (after.requests - after.rejected() > before.requests - before.rejected())
        parts << fill(Text::tr("delivery %1"), after.requests);
    for (const Fact table : parts.isEmpty() ? tables : std::vector<Fact>())
        parts << tableOf(table).name.c_str();
    parts.removeDuplicates();
    return parts.isEmpty() ? fill(Text::tr("Record %1"), position)
                           : fill(Text::tr("Record %1 (%2)"), position, parts.join(", "));
}

} // namespace

bool checkChain(Store& store, const QByteArray& head, const std::function<void(const QString&)>& report,
                const Progress& progress) {
    const Position last = lastRecord(store).position;
    Stream chain(store, Fact::Chain);
    std::deque<Stream> streams;
    for (size_t table = 1; table < factTables().size(); ++table)
        streams.emplace_back(store, Fact(table));

    const size_t hashColumn = tableOf(Fact::Chain).columns.size();
    RecordHasher hasher;
    Record previous;
    bool hasHead = false;
    std::vector<Fact> tables;
    for (; chain.position != pastEnd; chain.advance()) {
        if (chain.position % 1024 == 0)
            progress(chain.position, last);
        tables.clear();
        for (Stream& stream : streams)
            for (; stream.position <= chain.position; stream.advance()) {
                stream.hashRow(hasher, tableOf(stream.table).columns.size());
                tables.push_back(stream.table);
            }
        chain.hashRow(hasher, hashColumn - 1);
        const Record record{chain.position, chain.rows.instant(1), {}, chain.rows.bytes(int(hashColumn))};
        const bool matches = hasher.finish(previous.hash) == record.hash;
        if (record.position != previous.position + 1)
            report(fill(Text::tr("Record %1 was removed from the chain."), previous.position + 1));
        else if (!matches)
            report(fill(Text::tr("%1 does not match its hash: a row was changed, added or removed."),
                        describeRecord(store, record.position, tables)));
        else if (record.position > 1 && record.recordedAt < previous.recordedAt)
            report(fill(Text::tr("%1 is recorded earlier than the one before it."),
                        describeRecord(store, record.position, tables)));
        hasHead = hasHead || record.hash == head;
        previous = record;
    }
    for (const Stream& stream : streams)
        if (stream.position != pastEnd)
            report(fill(Text::tr("The %1 table has rows at position %2, which is past the end of the chain."),
                        tableOf(stream.table).name.c_str(), stream.position));
    if (previous.position == 0)
        report(Text::tr("The chain is empty."));
    return hasHead;
}

void checkPages(Store& store, const std::function<void(const QString&)>& report) {
    for (Rows rows = store.query("PRAGMA integrity_check(10)"); rows.next();)
        if (rows.text(0) != "ok")
            report(fill(Text::tr("SQLite finds damage: %1"), rows.text(0)));
}

} // namespace hl
