#pragma once

#include "gui/session/query.h"
#include "gui/sources/source_fields.h"
#include "gui/widgets/form_dialog.h"

namespace hl::gui {

// Every field starts with a good answer, so that Enter alone makes a ledger.
class NewLedgerDialog : public FormDialog {
public:
    NewLedgerDialog(QWidget* parent, Readers& readers, std::function<void(const QString& path)> created);

protected:
    void submit() override;

private:
    QFormLayout& addLedgerRows();

    Query m_query;
    std::function<void(const QString&)> m_created;
    QLineEdit* m_path = field("path", Text::tr("File"));
    QLineEdit* m_zone = field("zone", Text::tr("Time zone"));
    SourceFields m_source;
};

} // namespace hl::gui
