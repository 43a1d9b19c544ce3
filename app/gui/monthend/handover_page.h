#pragma once

#include "gui/reports/period_picker.h"
#include "gui/widgets/banner.h"

namespace hl::gui {

// What an auditor gets: an evidence pack, a copy of the ledger, and a check of either.
class HandoverPage : public QWidget {
public:
    explicit HandoverPage(Session& session);

    void verifyLedger();
    void offerCopy();

private:
    void offerPack();
    void check(const QString& pack);

    Session* m_session;
    PeriodPicker* m_period;
    QLineEdit* m_head =
        field("knownHead", Text::tr("A head kept elsewhere"),
              Text::tr("Optional: a ledger's chain head or a pack's manifest hash, kept elsewhere"));
    Banner* m_progress = new Banner;
    BadgeLabel* m_verdict = identified(new BadgeLabel, "verifyVerdict");
    QPlainTextEdit* m_result = codeView("verifyResult", Text::tr("What verify found"));
    Query m_verifying;
};

} // namespace hl::gui
