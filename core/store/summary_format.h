#pragma once

#include "domain/entry.h"
#include "store/accounts.h"

#include <span>

namespace hl {

// A posting with its entry's effective time.
struct Line {
    Instant effectiveAt;
    EntryId entry = 0;
    AccountId account = 0;
    qint64 amount = 0;
};

// Unsigned, because a void adds to both sides again. The limit on turnover keeps each below 2^64.
struct Sides {
    quint64 debits = 0;
    quint64 credits = 0;

    [[nodiscard]] qint64 net() const { return qint64(debits - credits); }
    [[nodiscard]] bool isUsed() const { return debits != 0 || credits != 0; }
};

// Debits and credits by account number.
class Totals {
public:
    explicit Totals(AccountId lastAccount) : m_sides(size_t(lastAccount) + 1) {}

    void add(const Line& line);
    void add(AccountId account, Sides sides);
    [[nodiscard]] Sides of(AccountId account) const;
    [[nodiscard]] std::vector<AccountId> usedAccounts() const;
    [[nodiscard]] size_t usedCount() const { return m_used.size(); }

private:
    std::vector<Sides> m_sides;
    std::vector<AccountId> m_used;
};

// A run of a block's lines in effective order, and the totals of all the block's lines before it.
// The last chunk of a block has no lines, so it holds the block's totals.
struct Chunk {
    Instant effectiveFrom;
    QByteArray totals;
    QByteArray lines;
    bool operator==(const Chunk&) const = default;
};

std::vector<Chunk> encodeBlock(std::vector<Line> lines, AccountId lastAccount);

// Each throws Failure on bytes that encodeBlock() cannot have made.
void addEncodedTotals(const QByteArray& encoded, Totals& totals);
void decodeLines(const Chunk& chunk, Instant through, const std::function<void(const Line&)>& take);

} // namespace hl
