#pragma once

#include "evidence/export.h"
#include "gui/session/session.h"
#include "gui/widgets/banner.h"
#include "gui/widgets/form_dialog.h"

namespace hl::gui {

// Asks where to save something, and saves it in the background.
class SaveDialog : public FormDialog {
public:
    struct Task {
        QString title;
        QString explanation;
        QStringList nameParts;
        std::vector<ExportFormat> formats; // None for a copy of the ledger.
        // Runs on a reader thread, and returns what to tell the user besides that it was saved.
        std::function<QString(Store&, ExportFormat, const QString& path, const Progress&)> save;
    };
    SaveDialog(QWidget* parent, Session& session, Task task);

protected:
    void submit() override;

private:
    [[nodiscard]] ExportFormat format() const;
    [[nodiscard]] QString suffix() const;

    Session* m_session;
    Task m_task;
    QComboBox* m_format = choice("exportFormat", Text::tr("Format"), {});
    QLineEdit* m_path = field("exportPath", Text::tr("Save as"));
    Banner* m_banner = new Banner;
    QString m_mayReplace;
    Query m_saving;
};

// The moment that the window shows, settled for an export. Call what it returns on a reader thread.
std::function<Moment(Store&)> momentToExport(const Session& session);

} // namespace hl::gui
