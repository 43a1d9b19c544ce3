#pragma once

#include "domain/world.h"

#include <memory>
#include <span>
#include <vector>

namespace hl {

// Ascending ids, cheap to copy and to cut short: either 1 to n, or a shared list.
class IdList {
public:
    IdList() = default;
    explicit IdList(qint64 last) : m_size(last) {}
    explicit IdList(std::vector<qint64> ids)
        : m_size(std::ssize(ids)), m_ids(std::make_shared<const std::vector<qint64>>(std::move(ids))) {}

    [[nodiscard]] qint64 size() const { return m_size; }
    [[nodiscard]] qint64 at(qint64 index) const {
        return m_ids ? (*m_ids)[size_t(m_skipped + index)] : m_skipped + index + 1;
    }
    [[nodiscard]] std::vector<qint64> slice(qint64 first, qint64 count) const;
    void forEachPage(const std::function<void(std::span<const qint64>)>& take,
                     const Progress& progress = ignoreProgress) const;
    [[nodiscard]] IdList part(qint64 first, qint64 count) const;
    [[nodiscard]] IdList upTo(qint64 lastId) const;
    [[nodiscard]] std::optional<qint64> indexOf(qint64 id) const;

    // Whether the shorter of the two is how the longer begins.
    [[nodiscard]] bool sharesStartWith(const IdList& other) const;

private:
    qint64 m_skipped = 0;
    qint64 m_size = 0;
    std::shared_ptr<const std::vector<qint64>> m_ids;
};

// The ids that match a filter among the first `searched`. Facts never change, so a search is only ever
// extended, and any earlier moment is a prefix of it.
struct Matches {
    IdList ids;
    qint64 searched = 0;

    using Search = std::function<std::vector<qint64>(qint64 after, qint64 last)>;
    [[nodiscard]] Matches extendedTo(qint64 last, const Search& search, const Progress& progress) const;
};

} // namespace hl
