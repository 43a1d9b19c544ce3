#pragma once

#include "gui/session/session.h"
#include "gui/sources/source_fields.h"
#include "gui/widgets/form_dialog.h"

namespace hl::gui {

class SourceDialog : public FormDialog {
public:
    SourceDialog(QWidget* parent, Session& session, const std::optional<Source>& existing);

protected:
    void submit() override;

private:
    Session* m_session;
    bool m_isNew;
    SourceFields m_fields;
};

} // namespace hl::gui
