#pragma once

#include "gui/session/session.h"
#include "gui/widgets/banner.h"
#include "gui/widgets/form_dialog.h"
#include "gui/widgets/time_hint_fields.h"
#include "intake/import.h"

#include <QCheckBox>

namespace hl::gui {

// Books a file of events or logged deliveries, after showing how its first records are read.
class ImportDialog : public FormDialog {
public:
    ImportDialog(QWidget* parent, Session& session, const Source& source);

protected:
    void submit() override;

private:
    [[nodiscard]] ImportPlan plan() const; // Throws BadInput.
    void offerColumns();
    void preview();

    Session* m_session;
    Source m_source;
    QLineEdit* m_path = field("importPath", Text::tr("File"), Text::tr("JSON Lines, JSON or CSV"));
    QComboBox* m_mode = choice("importMode", Text::tr("When it is recorded"),
                               {Text::tr("Choose, if the file is a log of deliveries"), Text::tr("Now"),
                                Text::tr("When each was received (for a new ledger)")});
    std::array<QComboBox*, 3> m_columns{choice("timeColumn", Text::tr("Column of the time received"), {}),
                                        choice("headersColumn", Text::tr("Column of the headers"), {}),
                                        choice("bodyColumn", Text::tr("Column of the body"), {})};
    TimeHintFields m_times;
    QCheckBox* m_publish =
        identified(new QCheckBox(Text::tr("Write a message to subscribers for each entry")), "publish");
    QPlainTextEdit* m_preview = codeView("importPreview", Text::tr("The first records"));
    Banner* m_banner = new Banner;
    Readers m_readers;
    Query m_columnNames{m_readers};
    Query m_previewing{m_readers};
    Query m_importing{m_readers};
};

} // namespace hl::gui
