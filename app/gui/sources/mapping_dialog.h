#pragma once

#include "gui/session/session.h"
#include "gui/widgets/form_dialog.h"

#include <QCheckBox>

namespace hl::gui {

// Builds a custom source's mapping against the requests it has received. The text is the mapping;
// the pickers only write into it.
class MappingDialog : public FormDialog {
public:
    MappingDialog(QWidget* parent, Session& session, const Source& source);

protected:
    void submit() override;

private:
    QComboBox* picker(const char* name, const QString& purpose, const QStringList& fixedChoices = {});
    void offerPlaces();
    void change(const QString& name, const QJsonValue& value);
    void preview();

    Session* m_session;
    Source m_source;
    std::vector<Request> m_requests;
    QString m_eventType;
    QComboBox* m_delivery = choice("captured", Text::tr("Captured delivery"), {});
    QComboBox* m_booking;
    std::map<QString, std::pair<QComboBox*, QStringList>> m_pickers;
    QPlainTextEdit* m_text = codeView("mappingText", Text::tr("The mapping"));
    Label* m_preview = identified(new Label, "mappingPreview")->wrapped();
    Label* m_warning = identified(new Label, "keyWarning")->wrapped();
    QCheckBox* m_rerun =
        identified(new QCheckBox(Text::tr("Run held and unknown events again, recorded now")), "rerun");
    Query m_loading;
    Query m_comparing;
};

} // namespace hl::gui
