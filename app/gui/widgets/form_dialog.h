#pragma once

#include "gui/session/engine.h"
#include "gui/widgets/parts.h"

#include <QDialog>
#include <QFormLayout>

namespace hl::gui {

// A dialog with a form, a line for errors and one main button. It deletes itself when it closes.
class FormDialog : public QDialog {
public:
    FormDialog(QWidget* parent, const QString& title, const QString& explanation, const QString& actionText);

protected:
    // May throw an Error, which is shown. The button stays disabled, so that a double click acts once,
    // until finish() or showError() is called.
    virtual void submit() = 0;
    void finish(const QString& error);
    Engine::Finished finisher() {
        return [this](const QString& error) { finish(error); };
    }

    // Enables the button again, and leaves the dialog open.
    void showError(const QString& error);
    void refit();

    QFormLayout& form() { return *m_form; }
    QBoxLayout& footer() { return *m_footer; }
    QPushButton& closeButton() { return *m_close; }

private:
    QFormLayout* m_form = new QFormLayout;
    Label* m_error = identified(new Label, "error")->wrapped();
    QPushButton* m_action;
    QPushButton* m_close;
    QBoxLayout* m_footer;
};

} // namespace hl::gui
