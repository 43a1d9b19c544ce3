#pragma once

#include "gui/widgets/count_tiles.h"
#include "gui/widgets/list_view.h"
#include "reconcile/offers.h"
#include "store/reconciliations.h"

namespace hl::gui {

// One provider's report beside the books, as two pages: the findings, and the gap and tie-out.
class ReconcilePages : public QObject {
public:
    ReconcilePages(Session& session, QWidget* owner);

    QWidget* findingsPage();
    QWidget* tieOutPage();
    void refresh();

private:
    struct Comparison {
        Reconciliation reconciliation;
        Table gap;
        TieOut tie;
        ReconciliationRecord record;
        QStringList offers; // In the order of their kinds.
    };

    void chooseReport();
    void adopt(const std::shared_ptr<const Comparison>& comparison);
    void showFindings();
    void readBalances();
    void offerExport();
    QPushButton* bookButton();
    ListView::EmptyState noReportYet();

    Session* m_session;
    QWidget* m_owner;
    Source m_source;
    std::shared_ptr<const ProviderReport> m_report;
    ProviderBalances m_stated;
    std::shared_ptr<const Comparison> m_comparison;
    ReconciliationRecord m_recorded;

    Label* m_about = identified(muted(), "reconciled")->elided();
    Label* m_verdict = identified(strong(), "tieVerdict")->wrapped();
    Label* m_reportTitle = muted();
    CountTiles* m_tiles;
    ListView* m_findings;
    ListView* m_gap;
    ListView* m_tie;
    QLineEdit* m_opening =
        field("opening", Text::tr("The provider's opening balance"), Text::tr("As in the ledger"));
    QLineEdit* m_closing = field("closing", Text::tr("The provider's closing balance"),
                                 Text::tr("Type it, as in 1200 EUR; 80 USD"));
    QPushButton* m_export;
    std::vector<QPushButton*> m_book;
    Banner* m_banner = new Banner;
    Query m_query;
};

} // namespace hl::gui
