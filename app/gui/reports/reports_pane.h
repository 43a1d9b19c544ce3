#pragma once

#include "gui/reports/period_picker.h"
#include "gui/widgets/pane.h"
#include "reports/catalogue.h"

#include <QCheckBox>
#include <QStackedLayout>

namespace hl::gui {

// Any report for a period, as known at the cursor, and its export.
class ReportsPane : public Pane {
public:
    explicit ReportsPane(Session& session);
    void showReport(const QString& name);

protected:
    void refresh() override;

private:
    [[nodiscard]] const ReportKind& kind() const { return reportKinds().at(size_t(m_kind->currentIndex())); }
    [[nodiscard]] ReportRequest request() const;
    ListView& list();
    void offerAccounts(const std::vector<Account>& accounts);
    void trace(const ListView& from);
    void offerExport();

    Label* m_caption = muted();
    QComboBox* m_kind = choice("report", Text::tr("Report"), {});
    QComboBox* m_account = choice("reportAccount", Text::tr("Account"), {});
    QCheckBox* m_net = identified(new QCheckBox(Text::tr("Net of voided pairs")), "net");
    PeriodPicker* m_period;
    Label* m_totals = identified(muted(), "reportTotals")->wrapped();
    QStackedLayout* m_stack = new QStackedLayout;
    std::map<const ReportKind*, ListView*> m_lists;
    std::vector<Account> m_accounts;
    Query m_query;
};

} // namespace hl::gui
