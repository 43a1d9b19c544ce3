#include "gui/widgets/form_dialog.h"

namespace hl::gui {

FormDialog::FormDialog(QWidget* parent, const QString& title, const QString& explanation,
                       const QString& actionText)
    : QDialog(parent), m_action(primary(button("submit", actionText,
                                               [this] {
                                                   m_action->setEnabled(false);
                                                   m_error->hide();
                                                   try {
                                                       submit();
                                                   } catch (const Error& error) {
                                                       showError(error.message());
                                                   }
                                               }))),
      m_close(button("cancel", Text::tr("Cancel"), [this] { reject(); })),
      m_footer(row({stretch(), m_close, m_action})) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    setMinimumWidth(theme::px(560));
    m_action->setDefault(true);
    m_error->setTone(Tone::Bad);
    m_error->hide();
    m_form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    m_form->setHorizontalSpacing(14);
    m_form->setVerticalSpacing(8);
    setLayout(column({column({headline(title)->elided(), muted(explanation)->wrapped()}, 0, 2),
                      {m_form, 1},
                      m_error,
                      m_footer},
                     20, 14));
    // The form is filled in later, and Tab should reach it before the buttons.
    QTimer::singleShot(0, this, [this] {
        setTabOrder(previousInFocusChain(), m_close);
        setTabOrder(m_close, m_action);
        if (focusWidget() == nullptr || focusWidget() == m_close || focusWidget() == m_action) {
            m_action->setFocus();
            focusNextChild();
        }
    });
}

void FormDialog::refit() {
    layout()->activate();
    resize(width(), std::max(height(), layout()->totalHeightForWidth(width())));
}

void FormDialog::showError(const QString& error) {
    m_action->setEnabled(true);
    m_error->setText(error);
    m_error->setVisible(!error.isEmpty());
    refit();
}

void FormDialog::finish(const QString& error) {
    if (!error.isEmpty())
        showError(error);
    else if (m_action->rect().contains(m_action->mapFromGlobal(QCursor::pos())))
        QTimer::singleShot(250, this,
                           &QDialog::accept); // A double click's second half would hit what is behind.
    else
        accept();
}

} // namespace hl::gui
