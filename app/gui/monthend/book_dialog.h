#pragma once

#include "gui/journal/entry_dialog.h"
#include "reconcile/offers.h"

#include <QCheckBox>

namespace hl::gui {

// Books what a report calls for, as far as the person asks.
class BookDialog : public FormDialog {
public:
    BookDialog(QWidget* parent, Session& session, const Reconciliation& reconciliation, ProviderBalances stated,
               const QStringList& offersByKind);

protected:
    void submit() override;

private:
    Session* m_session;
    Source m_source;
    std::shared_ptr<const ProviderReport> m_report;
    ProviderBalances m_stated;
    std::map<Offer::Kind, QCheckBox*> m_kinds;
    QLineEdit* m_person = personField();
};

} // namespace hl::gui
