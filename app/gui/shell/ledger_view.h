#pragma once

#include "gui/shell/sidebar.h"
#include "gui/time/time_bar.h"
#include "gui/widgets/pane.h"

class QMenu;

namespace hl::gui {

class HandoverPage;
class MonthEndPane;

// An open ledger: the sidebar, the time bar, the panes and the trace.
class LedgerView : public QWidget {
public:
    LedgerView(Session& session, QMenu& goMenu, const std::function<void()>& resetSample);
    void showPane(const QString& name);
    void offerImport();
    HandoverPage& showHandover();

protected:
    void changeEvent(QEvent* event) override;

private:
    void addPane(const char* name, const QString& title, Pane* pane);
    void addActions(QMenu& menu);
    void reveal(const Link& link);

    Session* m_session;
    Sidebar* m_sidebar;
    TimeBar* m_timeBar;
    Banner* m_banner = new Banner;
    QStackedLayout* m_stack = new QStackedLayout;
    MonthEndPane* m_monthEnd;
    std::vector<Pane*> m_panes;
    std::map<const QWidget*, Link> m_selections;
};

} // namespace hl::gui
