#pragma once

#include "gui/widgets/cell_delegate.h"
#include "gui/widgets/paged_model.h"

#include <QTableView>

namespace hl::gui {

// A table view that sizes its columns from the rows in sight. Where they do not all fit it hides the optional
// ones, first listed first; the header's menu and the user's own widths override that, and are remembered.
class ReportTable : public QTableView {
public:
    ReportTable(const char* name, PagedModel& model, std::vector<int> optionalColumns);

    // Without selectedRows(), which makes an index for each of a million rows.
    [[nodiscard]] std::vector<qint64> selectedIds() const;

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void measure();
    void fitColumns();
    void showColumnMenu(QPoint at);
    void remember(const QString& key, const QVariant& value);

    PagedModel* m_model;
    CellDelegate* m_delegate;
    std::vector<int> m_optional;
    std::vector<int> m_needed;
    QVariantMap m_choices;
    bool m_isFitting = false;
    QTimer m_measureSoon;
};

} // namespace hl::gui
