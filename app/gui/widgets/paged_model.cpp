#include "gui/widgets/paged_model.h"

#include "gui/widgets/parts.h"

namespace hl::gui {

namespace {

constexpr qint64 pageSize = 32;
constexpr size_t mostPagesWanted = 6;
constexpr size_t mostPagesKept = 200;

template <class Numbers>
PagedModel::Pages readPages(Store& store, const Listing& listing, const Numbers& numbers) {
    PagedModel::Pages pages;
    for (const qint64 page : numbers)
        if (page >= 0 && page * pageSize < listing.ids.size())
            pages[page] = listing.rows(store, listing.ids.slice(page * pageSize, pageSize));
    return pages;
}

} // namespace

QVariant cellData(const Cell& cell, const Column& column, const Zone& zone, int role) {
    if (role == cellRole)
        return QVariant::fromValue(&cell);
    if (role == Qt::DisplayRole || role == Qt::AccessibleTextRole)
        return displayText(cell, zone);
    if (role == Qt::TextAlignmentRole)
        return int(Qt::AlignVCenter | (column.isRightAligned() ? Qt::AlignRight : Qt::AlignLeft));
    if (const auto* at = std::get_if<Instant>(&cell); at != nullptr && role == Qt::ToolTipRole)
        return plainTip(zone.formatWithZone(*at) + u'\n' + toRfc3339(*at));
    if (const auto* text = std::get_if<QString>(&cell);
        text != nullptr && text->size() > 12 && role == Qt::ToolTipRole)
        return plainTip(displayText(cell, zone));
    return {};
}

QVariant columnData(const std::vector<Column>& columns, int section, Qt::Orientation orientation, int role) {
    static const Zone unused;
    if (orientation != Qt::Horizontal || section < 0 || section >= std::ssize(columns) || role == cellRole)
        return {};
    return cellData(columns[size_t(section)].title, columns[size_t(section)], unused, role);
}

PagedModel::PagedModel(Readers& readers, std::vector<Column> columns, Zone zone, bool isNewestFirst)
    : m_columns(std::move(columns)), m_zone(std::move(zone)), m_isNewestFirst(isNewestFirst), m_fetch(readers) {
    m_fetchSoon.setSingleShot(true);
    connect(&m_fetchSoon, &QTimer::timeout, this, &PagedModel::fetchWanted);
    connect(&m_fetch, &Query::failed, this, &PagedModel::failed);
}

std::function<PagedModel::Update(Store&, Listing)> PagedModel::preparer(int topRow) const {
    return [anchor = indexAt(topRow), topRow, isNewestFirst = m_isNewestFirst](Store& store, Listing listing) {
        const qint64 last = listing.ids.size() - 1;
        const qint64 start = isNewestFirst ? last : 0;
        const qint64 page = (topRow > 0 ? std::min(anchor, last) : start) / pageSize;
        Pages pages = readPages(store, listing, std::array{page - 1, page, page + 1});
        return Update{std::move(listing), std::move(pages)};
    };
}

bool PagedModel::apply(const Update& update) {
    const int before = rowCount();
    const int after = int(update.listing.ids.size());
    const auto adopt = [&] {
        m_listing = update.listing;
        ++m_generation;
        m_fresh.clear();
        m_wanted.clear();
    };
    const int first = m_isNewestFirst ? 0 : std::min(before, after);
    const bool continues = update.listing.ids.sharesStartWith(m_listing.ids);
    if (!continues) {
        beginResetModel();
        adopt();
        m_pages.clear();
        endResetModel();
    } else if (after > before) {
        beginInsertRows({}, first, first + after - before - 1);
        adopt();
        endInsertRows();
    } else if (after < before) {
        beginRemoveRows({}, first, first + before - after - 1);
        adopt();
        endRemoveRows();
    } else {
        adopt();
    }
    store(update.pages);
    return continues;
}

void PagedModel::store(const Pages& pages) {
    if (m_pages.size() > mostPagesKept && !pages.empty()) {
        std::erase_if(m_pages,
                      [near = pages.begin()->first](const auto& page) { return qAbs(page.first - near) > 10; });
        std::erase_if(m_fresh, [this](qint64 page) { return !m_pages.contains(page); });
    }
    for (const auto& [number, rows] : pages) {
        m_pages[number] = rows;
        m_fresh.insert(number);
        std::erase(m_wanted, number);
    }
    for (const auto& [number, rows] : pages) {
        const qint64 one = indexAt(number * pageSize);
        const qint64 other = indexAt(std::min(m_listing.ids.size(), (number + 1) * pageSize) - 1);
        emit dataChanged(index(int(std::min(one, other)), 0),
                         index(int(std::max(one, other)), columnCount() - 1));
    }
}

void PagedModel::fetchWanted() {
    if (m_wanted.empty())
        return;
    m_fetch.run([listing = m_listing, wanted = m_wanted](
                    Store& store, const Progress&) { return readPages(store, listing, wanted); },
                [this, generation = m_generation](const Pages& pages) {
                    if (generation == m_generation)
                        store(pages);
                });
}

const Row* PagedModel::loadedRow(int row) const {
    const qint64 index = indexAt(row);
    const qint64 page = index / pageSize;
    if (!m_fresh.contains(page) && std::ranges::find(m_wanted, page) == m_wanted.end()) {
        m_wanted.push_back(page);
        if (m_wanted.size() > mostPagesWanted)
            m_wanted.pop_front();
        m_fetchSoon.start(0);
    }
    const auto found = m_pages.find(page);
    return found != m_pages.end() && index % pageSize < std::ssize(found->second)
               ? &found->second[size_t(index % pageSize)]
               : nullptr;
}

std::optional<int> PagedModel::rowOf(qint64 id) const {
    const auto index = m_listing.ids.indexOf(id);
    return index ? std::optional(int(indexAt(*index))) : std::nullopt;
}

int PagedModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : int(m_listing.ids.size());
}

int PagedModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : int(m_columns.size());
}

QVariant PagedModel::data(const QModelIndex& index, int role) const {
    const Row* row = index.isValid() ? loadedRow(index.row()) : nullptr;
    const auto column = size_t(index.column());
    return row == nullptr ? QVariant() : cellData(row->cells.at(column), m_columns.at(column), m_zone, role);
}

QVariant PagedModel::headerData(int section, Qt::Orientation orientation, int role) const {
    return columnData(m_columns, section, orientation, role);
}

} // namespace hl::gui
