#include "store/summaries.h"

#include "domain/text.h"

namespace hl {

namespace {

constexpr int levels = 4;
constexpr qint64 fanOut = 16;
constexpr EntryId blockSize(int level) {
    return EntryId(256) << (4 * level);
}

struct Block {
    int level = 0;
    qint64 index = 0;
    [[nodiscard]] EntryId after() const { return index * blockSize(level); }
    [[nodiscard]] EntryId last() const { return after() + blockSize(level); }
};

using TakeLine = std::function<void(const Line&)>;

// The fewest blocks that cover `after` to `last`, both of which are edges of the smallest blocks.
std::vector<Block> cover(EntryId after, EntryId last) {
    std::vector<Block> blocks;
    while (after < last) {
        int level = levels - 1;
        while (after % blockSize(level) != 0 || after + blockSize(level) > last)
            --level;
        blocks.push_back({level, after / blockSize(level)});
        after += blockSize(level);
    }
    return blocks;
}

EntryId edgeBelow(EntryId entry) {
    return entry - (entry % blockSize(0));
}

Failure missingTotals() {
    return Failure(Text::tr("The ledger is damaged: some stored totals are missing. Run verify."));
}

void takeRows(Rows& rows, const TakeLine& take) {
    while (rows.next())
        take({rows.instant(0), rows.integer(1), rows.integer(2), rows.integer(3)});
}

void linesFromPostings(Store& store, EntryId after, EntryId last, Instant through, const TakeLine& take) {
    Rows rows =
        store.query("SELECT effective_at, id, account, amount FROM entry JOIN posting ON posting.entry = id"
                    " WHERE id > ? AND id <= ? AND effective_at <= ? ORDER BY id, line",
                    {after, last, through});
    takeRows(rows, take);
}

std::vector<Chunk> storedChunks(Store& store, Block block) {
    std::vector<Chunk> chunks;
    Rows rows = store.query("SELECT effective_from, totals, lines FROM summary WHERE level = ? AND block = ?"
                            " ORDER BY effective_from, rowid",
                            {block.level, block.index});
    while (rows.next())
        chunks.push_back({rows.instant(0), rows.bytes(1), rows.bytes(2)});
    return chunks;
}

std::vector<Line> linesFor(Store& store, Block block) {
    std::vector<Line> lines;
    lines.reserve(size_t(blockSize(block.level)) * 2);
    const auto keep = [&](const Line& line) { lines.push_back(line); };
    if (block.level == 0)
        linesFromPostings(store, block.after(), block.last(), endOfTime, keep);
    for (qint64 child = 0; block.level > 0 && child < fanOut; ++child)
        for (const Chunk& chunk : storedChunks(store, {block.level - 1, (block.index * fanOut) + child}))
            decodeLines(chunk, endOfTime, keep);
    return lines;
}

void forEachBlockEndingIn(EntryId before, EntryId last, const std::function<void(Block)>& visit) {
    for (EntryId edge = edgeBelow(before) + blockSize(0); edge <= last; edge += blockSize(0))
        for (int level = 0; level < levels && edge % blockSize(level) == 0; ++level)
            visit({level, (edge / blockSize(level)) - 1});
}

void checkBalance(Store& store, std::span<const Line> lines,
                  const std::function<void(const QString&)>& report) {
    std::map<Currency, quint64> sums;
    for (size_t i = 0; i < lines.size(); ++i) {
        sums[store.accounts.at(lines[i].account).currency] += quint64(lines[i].amount);
        if (i + 1 < lines.size() && lines[i + 1].entry == lines[i].entry)
            continue;
        for (auto& [currency, sum] : sums)
            if (std::exchange(sum, 0) != 0)
                report(fill(Text::tr("Entry %1 does not balance in %2."), lines[i].entry, currency.code()));
    }
}

} // namespace

Totals totalsAt(Store& store, EntryId lastEntry, Instant effectiveThrough) {
    Totals totals(std::ssize(store.accounts.all()));
    const TakeLine add = [&](const Line& line) { totals.add(line); };
    for (const Block block : cover(0, edgeBelow(lastEntry))) {
        Rows rows =
            store.query("SELECT effective_from, totals, lines FROM summary WHERE level = ? AND block = ?"
                        " AND effective_from <= ? ORDER BY effective_from DESC, rowid DESC LIMIT 1",
                        {block.level, block.index, effectiveThrough});
        if (rows.next()) {
            addEncodedTotals(rows.bytes(1), totals);
            decodeLines({rows.instant(0), {}, rows.bytes(2)}, effectiveThrough, add);
        } else if (!store.integer("SELECT 1 FROM summary WHERE level = ? AND block = ?",
                                  {block.level, block.index})) {
            throw missingTotals();
        }
    }
    linesFromPostings(store, edgeBelow(lastEntry), lastEntry, effectiveThrough, add);
    return totals;
}

void forEachLine(Store& store, EntryId after, EntryId lastEntry, Instant effectiveThrough, const TakeLine& take,
                 const Progress& progress) {
    const EntryId firstEdge = std::min(lastEntry, edgeBelow(after + blockSize(0) - 1));
    const EntryId lastEdge = std::max(firstEdge, edgeBelow(lastEntry));
    linesFromPostings(store, after, firstEdge, effectiveThrough, take);
    for (const Block block : cover(firstEdge, lastEdge)) {
        progress(block.after() - after, lastEntry - after);
        const std::vector<Chunk> chunks = storedChunks(store, block);
        if (chunks.empty())
            throw missingTotals();
        for (const Chunk& chunk : chunks)
            decodeLines(chunk, effectiveThrough, take);
    }
    linesFromPostings(store, lastEdge, lastEntry, effectiveThrough, take);
}

void forEachVoidLine(Store& store, EntryId after, EntryId lastEntry, const TakeLine& take) {
    Rows rows =
        store.query("SELECT effective_at, id, account, amount FROM entry INDEXED BY entry_void_order"
                    " JOIN posting ON posting.entry = id WHERE voids IS NOT NULL AND id > ? AND id <= ?",
                    {after, lastEntry});
    takeRows(rows, take);
}

void extendSummaries(Store& store, EntryId before, EntryId lastEntry) {
    forEachBlockEndingIn(before, lastEntry, [&](Block block) {
        for (const Chunk& chunk : encodeBlock(linesFor(store, block), std::ssize(store.accounts.all())))
            store.run("INSERT INTO summary VALUES (?, ?, ?, ?, ?)",
                      {block.level, block.index, chunk.effectiveFrom, Blob{chunk.totals}, Blob{chunk.lines}});
    });
}

void checkSummaries(Store& store, EntryId lastEntry, const std::function<void(const QString&)>& report,
                    const Progress& progress) {
    qint64 expectedChunks = 0;
    forEachBlockEndingIn(0, lastEntry, [&](Block block) {
        progress(block.last(), lastEntry);
        std::vector<Line> lines = linesFor(store, block);
        if (block.level == 0)
            checkBalance(store, lines, report);
        const std::vector<Chunk> stored = storedChunks(store, block);
        expectedChunks += std::ssize(stored);
        if (lines.empty() || encodeBlock(std::move(lines), std::ssize(store.accounts.all())) != stored)
            report(fill(Text::tr("The stored totals for entries %1 to %2 do not match their postings."),
                        block.after() + 1, block.last()));
    });
    std::vector<Line> tail;
    linesFromPostings(store, edgeBelow(lastEntry), lastEntry, endOfTime,
                      [&](const Line& line) { tail.push_back(line); });
    checkBalance(store, tail, report);
    if (store.integer("SELECT count(*) FROM summary") != expectedChunks)
        report(Text::tr("There are stored totals for entries that do not exist."));
}

} // namespace hl
