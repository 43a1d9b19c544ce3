#include "reports/text_diff.h"

#include <vector>

namespace hl {

namespace {

// By longest common subsequence. Past a size where that is slow, line by line.
void appendDifferences(const QStringList& a, const QStringList& b, QStringList& out) {
    constexpr qsizetype mostCells = 4'000'000;
    const bool isSmall = a.size() * b.size() <= mostCells;
    std::vector<int> lengths(isSmall ? size_t((a.size() + 1) * (b.size() + 1)) : 0);
    const auto common = [&](qsizetype i, qsizetype j) -> int& {
        return lengths[size_t((i * (b.size() + 1)) + j)];
    };
    for (qsizetype i = a.size() - 1; isSmall && i >= 0; --i)
        for (qsizetype j = b.size() - 1; j >= 0; --j)
            common(i, j) =
                a[i] == b[j] ? common(i + 1, j + 1) + 1 : std::max(common(i + 1, j), common(i, j + 1));
    for (qsizetype i = 0, j = 0; i < a.size() || j < b.size();) {
        if (i < a.size() && j < b.size() && a[i] == b[j]) {
            out << "  " + a[i++];
            ++j;
        } else if (i < a.size() &&
                   (j == b.size() || (isSmall ? common(i + 1, j) >= common(i, j + 1) : i <= j))) {
            out << "- " + a[i++];
        } else {
            out << "+ " + b[j++];
        }
    }
}

} // namespace

QStringList diffLines(const QString& before, const QString& after) {
    constexpr qsizetype context = 2;
    QStringList all;
    if (before != after)
        appendDifferences(before.split(u'\n'), after.split(u'\n'), all);
    QStringList shown;
    for (qsizetype line = 0; line < all.size(); ++line) {
        const auto near = all.cbegin() + std::max<qsizetype>(0, line - context);
        if (std::any_of(near, all.cbegin() + std::min(all.size(), line + context + 1),
                        [](const QString& each) { return !each.startsWith(u' '); }))
            shown << all[line];
        else if (shown.isEmpty() || shown.back() != "…")
            shown << "…";
    }
    return shown;
}

} // namespace hl
