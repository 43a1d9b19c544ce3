#pragma once

#include "gui/session/session.h"
#include "gui/time/time_field.h"
#include "gui/widgets/form_dialog.h"

namespace hl::gui {

// Completes account names in `field` from the ledger's own.
void offerAccounts(Session& session, QLineEdit* field);

// A field for the deciding person's name, which starts as the last one used.
QLineEdit* personField();
QString lastPerson();

// Voids, corrects or posts an entry, showing beforehand what that will do to the books.
class EntryDialog : public FormDialog {
public:
    struct Task {
        enum class Kind : quint8 { Post, Void, Correct };
        Kind kind = Kind::Post;
        Entry entry; // The original.
        Suggestion start;
        ConcernId concern = 0; // What a new entry settles.
    };
    EntryDialog(QWidget* parent, Session& session, Task task);

protected:
    void submit() override;

private:
    void addPostingRows();
    [[nodiscard]] std::vector<Posting> typedPostings() const;
    [[nodiscard]] Intent intent() const;
    void preview();

    Session* m_session;
    Task m_task;
    QLineEdit* m_debit = nullptr;
    QLineEdit* m_credit = nullptr;
    QLineEdit* m_amount = nullptr;
    QLineEdit* m_currency = nullptr;
    QLineEdit* m_description = nullptr;
    QLineEdit* m_reason = field("reason", Text::tr("Reason"), Text::tr("What an auditor should know"));
    QLineEdit* m_person = personField();
    TimeField* m_effective;
    Label* m_month = identified(strong(), "previewMonth")->wrapped();
    Label* m_accounts = new Label;
    Label* m_effects = identified(new Label, "previewAmounts");
};

} // namespace hl::gui
