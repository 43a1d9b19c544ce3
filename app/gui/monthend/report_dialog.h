#pragma once

#include "gui/session/session.h"
#include "gui/widgets/banner.h"
#include "gui/widgets/form_dialog.h"
#include "gui/widgets/time_hint_fields.h"
#include "reconcile/provider_report.h"

namespace hl::gui {

// Chooses a provider's report, and shows how its columns and first rows are read.
class ReportDialog : public FormDialog {
public:
    using Chosen = std::function<void(const Source&, const std::shared_ptr<const ProviderReport>&)>;
    ReportDialog(QWidget* parent, Session& session, Chosen chosen);

protected:
    void submit() override;

private:
    [[nodiscard]] FileHints hints() const; // Throws BadInput.
    void offerColumns();
    void read(const std::function<void(const std::shared_ptr<const ProviderReport>&)>& done);
    void preview();

    Session* m_session;
    Chosen m_chosen;
    QLineEdit* m_path = field("reportPath", Text::tr("Report"), Text::tr("A CSV file"));
    QComboBox* m_source = choice("reportSource", Text::tr("Source"), {});
    std::vector<QComboBox*> m_columns;
    TimeHintFields m_times;
    QPlainTextEdit* m_preview = codeView("reportPreview", Text::tr("The first rows"));
    Banner* m_banner = new Banner;
    Readers m_readers;
    Query m_columnNames{m_readers};
    Query m_reading{m_readers};
};

} // namespace hl::gui
