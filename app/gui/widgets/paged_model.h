#pragma once

#include "domain/table.h"
#include "gui/session/query.h"
#include "reports/listing.h"

#include <QAbstractTableModel>
#include <QTimer>

#include <set>
#include <span>

namespace hl::gui {

inline constexpr int cellRole = Qt::UserRole; // A `const Cell*`, valid until the model next changes.
QVariant cellData(const Cell& cell, const Column& column, const Zone& zone, int role);
QVariant columnData(const std::vector<Column>& columns, int section, Qt::Orientation orientation, int role);

// A list of any length that holds only the pages near the view. data() never waits: it asks for what is
// missing, and old rows stay until new ones come.
class PagedModel : public QAbstractTableModel {
    Q_OBJECT
public:
    using Pages = std::map<qint64, std::vector<Row>>;
    struct Update {
        Listing listing;
        Pages pages;
    };

    PagedModel(Readers& readers, std::vector<Column> columns, Zone zone, bool isNewestFirst);

    // Returns a function for a reader thread that readies a listing to show around `topRow`.
    [[nodiscard]] std::function<Update(Store&, Listing)> preparer(int topRow) const;
    bool apply(const Update& update); // False if the list had to start over.

    [[nodiscard]] const Listing& listing() const { return m_listing; }
    [[nodiscard]] const std::vector<Column>& columns() const { return m_columns; }
    [[nodiscard]] const Zone& zone() const { return m_zone; }
    [[nodiscard]] bool isNewestFirst() const { return m_isNewestFirst; }
    [[nodiscard]] qint64 idAt(int row) const { return m_listing.ids.at(indexAt(row)); }
    [[nodiscard]] std::optional<int> rowOf(qint64 id) const;
    [[nodiscard]] const Row* loadedRow(int row) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    void failed(const QString& message);

private:
    [[nodiscard]] qint64 indexAt(qint64 row) const {
        return m_isNewestFirst ? m_listing.ids.size() - 1 - row : row;
    }
    void fetchWanted();
    void store(const Pages& pages);

    std::vector<Column> m_columns;
    Zone m_zone;
    bool m_isNewestFirst;
    Listing m_listing;
    qint64 m_generation = 0;
    Pages m_pages; // By index from the oldest, which does not shift as the list grows.
    std::set<qint64> m_fresh;
    mutable std::deque<qint64> m_wanted;
    mutable QTimer m_fetchSoon;
    Query m_fetch;
};

} // namespace hl::gui

Q_DECLARE_METATYPE(const hl::Cell*)
