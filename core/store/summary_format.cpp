#include "store/summary_format.h"

#include "domain/error.h"
#include "domain/text.h"

namespace hl {

namespace {

Failure damagedSummary() {
    return Failure(Text::tr("The ledger is damaged: a stored total cannot be read. Run verify."));
}

// LEB128, with zigzag for signed numbers.
void putUnsigned(std::string& out, quint64 number) {
    for (; number >= 0x80; number >>= 7)
        out += char(number | 0x80);
    out += char(number);
}

void putSigned(std::string& out, qint64 number) {
    putUnsigned(out, (quint64(number) << 1) ^ quint64(number >> 63));
}

quint64 takeUnsigned(QByteArrayView& in) {
    quint64 number = 0;
    for (qsizetype i = 0; i < std::min<qsizetype>(in.size(), 10); ++i) {
        number |= quint64(in[i] & 0x7f) << (7 * i);
        if ((in[i] & 0x80) == 0) {
            in = in.sliced(i + 1);
            return number;
        }
    }
    throw damagedSummary();
}

qint64 takeSigned(QByteArrayView& in) {
    const quint64 number = takeUnsigned(in);
    return qint64((number >> 1) ^ (0 - (number & 1)));
}

QByteArray encodeTotals(const Totals& totals) {
    std::string out;
    for (const AccountId account : totals.usedAccounts()) {
        putUnsigned(out, quint64(account));
        putUnsigned(out, totals.of(account).debits);
        putUnsigned(out, totals.of(account).credits);
    }
    return QByteArray::fromStdString(out);
}

QByteArray encodeLines(std::span<const Line> lines) {
    std::string out;
    Line previous{.effectiveAt = lines.front().effectiveAt};
    for (const Line& line : lines) {
        putUnsigned(out, quint64((line.effectiveAt - previous.effectiveAt).count()));
        putSigned(out, line.entry - previous.entry);
        putUnsigned(out, quint64(line.account));
        // An entry's second line usually mirrors its first, and then takes one byte.
        putSigned(out, line.entry == previous.entry ? qint64(quint64(line.amount) + quint64(previous.amount))
                                                    : line.amount);
        previous = line;
    }
    return QByteArray::fromStdString(out);
}

} // namespace

void Totals::add(const Line& line) {
    add(line.account, line.amount > 0 ? Sides{quint64(line.amount), 0} : Sides{0, 0 - quint64(line.amount)});
}

void Totals::add(AccountId account, Sides sides) {
    if (account < 1 || account >= std::ssize(m_sides))
        throw damagedSummary();
    Sides& total = m_sides[size_t(account)];
    if (!total.isUsed() && sides.isUsed())
        m_used.push_back(account);
    total.debits += sides.debits;
    total.credits += sides.credits;
}

Sides Totals::of(AccountId account) const {
    return account < std::ssize(m_sides) ? m_sides[size_t(account)] : Sides{};
}

std::vector<AccountId> Totals::usedAccounts() const {
    std::vector<AccountId> accounts = m_used;
    std::ranges::sort(accounts);
    return accounts;
}

std::vector<Chunk> encodeBlock(std::vector<Line> lines, AccountId lastAccount) {
    if (lines.empty())
        throw damagedSummary();
    if (!std::ranges::is_sorted(lines, {}, &Line::effectiveAt))
        std::ranges::stable_sort(lines, {}, &Line::effectiveAt);
    std::vector<Chunk> chunks;
    Totals before(lastAccount);
    for (std::span<const Line> rest(lines); !rest.empty();) {
        // Chunks grow with the number of accounts, so that totals never take more room than lines.
        const auto run = rest.first(std::min(rest.size(), std::max<size_t>(512, 2 * before.usedCount())));
        chunks.push_back({run.front().effectiveAt, encodeTotals(before), encodeLines(run)});
        for (const Line& line : run)
            before.add(line);
        rest = rest.subspan(run.size());
    }
    chunks.push_back({lines.back().effectiveAt, encodeTotals(before), {}});
    return chunks;
}

void addEncodedTotals(const QByteArray& encoded, Totals& totals) {
    for (QByteArrayView in(encoded); !in.isEmpty();) {
        const auto account = AccountId(takeUnsigned(in));
        totals.add(account, Sides{takeUnsigned(in), takeUnsigned(in)});
    }
}

void decodeLines(const Chunk& chunk, Instant through, const std::function<void(const Line&)>& take) {
    Line line{.effectiveAt = chunk.effectiveFrom};
    for (QByteArrayView in(chunk.lines); !in.isEmpty();) {
        line.effectiveAt = fromMicros(qint64(quint64(toMicros(line.effectiveAt)) + takeUnsigned(in)));
        if (line.effectiveAt > through)
            return;
        const qint64 step = takeSigned(in);
        line.entry = qint64(quint64(line.entry) + quint64(step));
        line.account = AccountId(takeUnsigned(in));
        line.amount = qint64(quint64(takeSigned(in)) - (step == 0 ? quint64(line.amount) : 0));
        take(line);
    }
}

} // namespace hl
