#pragma once

#include "gui/session/session.h"
#include "gui/widgets/banner.h"
#include "gui/widgets/report_table.h"

#include <QStackedLayout>

namespace hl::gui {

// A list that loads in the background, with its progress, its empty state and copying to a spreadsheet.
class ListView : public QWidget {
    Q_OBJECT
public:
    struct Layout {
        const char* name = "";
        QString purpose;
        std::vector<Column> columns;
        std::vector<int> optionalColumns;
        bool isNewestFirst = true;
    };
    struct EmptyState {
        QString title;
        QString text;
        QString actionText;
        std::function<void()> action;
    };
    using Load = std::function<Listing(Store&, const Progress&)>;

    ListView(Session& session, const Layout& layout);

    // `load` runs on a reader thread.
    void load(Load load, EmptyState whenEmpty);
    void showListing(const Listing& listing, EmptyState whenEmpty) {
        load([listing](Store&, const Progress&) { return listing; }, std::move(whenEmpty));
    }
    void abandonLoad() { m_load.cancel(); }

    // Selects this id as soon as the list holds it.
    void reveal(qint64 id);

    [[nodiscard]] const Row* currentRow() const { return m_model.loadedRow(m_table->currentIndex().row()); }
    ReportTable& table() { return *m_table; }
    PagedModel& model() { return m_model; }

signals:
    void chosen(qint64 rowId, int column);
    void activated(qint64 rowId);
    void loaded();

private:
    void adopt(const PagedModel::Update& update, const EmptyState& whenEmpty);
    void showEmpty(const EmptyState& state);
    void announceCurrent();
    void copySelection();

    PagedModel m_model;
    ReportTable* m_table;
    Banner* m_banner = new Banner;
    QStackedLayout* m_stack = new QStackedLayout;
    Label* m_emptyTitle = identified(headline(), "emptyTitle");
    Label* m_emptyText = muted()->wrapped();
    Label* m_cutShort = muted()->elided();
    QPushButton* m_emptyButton;
    std::function<void()> m_emptyAction;
    Query m_load;
    Query m_copy;
    qint64 m_currentId = 0;
    qint64 m_announcedId = 0;
    bool m_owesAnnouncement = false;
    bool m_owesScroll = false;
    bool m_isUpdating = false;
};

// What a search has found so far, shared between a pane and the loads it starts, which run one at a time.
template <class Filter>
struct SearchMemory {
    std::optional<Filter> filter;
    Matches matches;

    Matches& matchesFor(const Filter& wanted) {
        if (std::exchange(filter, wanted) != wanted)
            matches = {};
        return matches;
    }
};

} // namespace hl::gui
