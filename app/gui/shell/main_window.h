#pragma once

#include "gui/shell/ledger_view.h"
#include "gui/shell/simulator_page.h"

#include <QMainWindow>

namespace hl::gui {

struct OpenOptions {
    bool isReadOnly = false;
    QString pane;
    std::function<void(Session&)> whenOpen;
};

// The menus, and one of the welcome page, a ledger and the simulator.
class MainWindow : public QMainWindow {
public:
    MainWindow();
    Q_DISABLE_COPY_MOVE(MainWindow)
    ~MainWindow() override;

    void openLedger(const QString& path, const OpenOptions& options = {});
    [[nodiscard]] Session* session() const { return m_view != nullptr ? m_session.get() : nullptr; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addMenus();
    void addViewMenu();
    void showLedger(const OpenOptions& options);
    void showSimulator(SimulatorPage::Tab tab);
    void closeLedger();
    void chooseLedger(bool isReadOnly);
    void newLedger();
    void openSample(bool afresh);

    Readers m_chores{{}, Access::Read, 2};
    Query m_sampleMaking{m_chores};
    std::unique_ptr<Session> m_session;
    LedgerView* m_view = nullptr;
    SimulatorPage* m_simulator = nullptr;
    Banner* m_banner = new Banner;
    QStackedLayout* m_pages = new QStackedLayout;
    QMenu* m_goMenu = nullptr;
};

} // namespace hl::gui
