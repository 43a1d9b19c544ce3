#include "reports/id_list.h"

namespace hl {

std::vector<qint64> IdList::slice(qint64 first, qint64 count) const {
    std::vector<qint64> ids;
    for (qint64 index = std::max<qint64>(first, 0); index < std::min(m_size, first + count); ++index)
        ids.push_back(at(index));
    return ids;
}

void IdList::forEachPage(const std::function<void(std::span<const qint64>)>& take,
                         const Progress& progress) const {
    constexpr qint64 pageSize = 2000;
    for (qint64 first = 0; first < m_size; first += pageSize) {
        progress(first, m_size);
        take(slice(first, pageSize));
    }
}

IdList IdList::part(qint64 first, qint64 count) const {
    IdList shorter = *this;
    shorter.m_skipped += first;
    shorter.m_size = std::min(count, m_size - first);
    return shorter;
}

IdList IdList::upTo(qint64 lastId) const {
    IdList shorter = *this;
    shorter.m_size = std::clamp<qint64>(
        (m_ids ? std::ranges::upper_bound(*m_ids, lastId) - m_ids->begin() : lastId) - m_skipped, 0, m_size);
    return shorter;
}

std::optional<qint64> IdList::indexOf(qint64 id) const {
    const qint64 index = upTo(id).size() - 1;
    return index >= 0 && at(index) == id ? std::optional(index) : std::nullopt;
}

bool IdList::sharesStartWith(const IdList& other) const {
    for (qint64 index = 0;
         (m_ids != other.m_ids || m_skipped != other.m_skipped) && index < std::min(m_size, other.m_size);
         ++index)
        if (at(index) != other.at(index))
            return false;
    return true;
}

Matches Matches::extendedTo(qint64 last, const Search& search, const Progress& progress) const {
    constexpr qint64 stride = 65'536;
    if (last <= searched)
        return *this;
    std::vector<qint64> all = ids.slice(0, ids.size());
    for (qint64 after = searched; after < last; after += stride) {
        progress(after - searched, last - searched);
        std::ranges::copy(search(after, std::min(last, after + stride)), std::back_inserter(all));
    }
    return {IdList(std::move(all)), last};
}

} // namespace hl
