#include "gui/monthend/close_page.h"

#include "ledger/closing.h"
#include "reconcile/close_warnings.h"
#include "reports/catalogue.h"

namespace hl::gui {

namespace {
class ReopenDialog : public FormDialog {
public:
    ReopenDialog(QWidget* parent, Session& session)
        : FormDialog(parent, Text::tr("Reopen the latest closed period"),
                     Text::tr("The close stays on record, and so does this."), Text::tr("Reopen")),
          m_session(&session) {
        form().addRow(Text::tr("Reason"), m_reason);
        form().addRow(Text::tr("Your name"), m_person);
    }

protected:
    void submit() override {
        m_session->engine().write([person = m_person->text().trimmed(), reason = m_reason->text().trimmed()](
                                      Transaction& transaction) { reopenPeriod(transaction, person, reason); },
                                  this, finisher());
    }

private:
    Session* m_session;
    QLineEdit* m_reason = field("reason", Text::tr("Reason"));
    QLineEdit* m_person = personField();
};

struct ClosingState {
    std::vector<Close> standing;
    Listing history;
    QDate lastDay;
    QStringList warnings;
    QString refusal;
};

ClosingState readClosingState(Store& store, const Moment& moment, QDate lastDay) {
    ClosingState state{standingCloses(readCloses(store), moment.position),
                       makeReport(store, reportNamed("closes"), {{moment}}).listing, lastDay};
    try {
        state.warnings = warningsBeforeClosing(store, lastDay, moment);
    } catch (const Refusal& refusal) {
        state.refusal = refusal.message();
    }
    return state;
}
} // namespace

ClosePage::ClosePage(Session& session, const std::function<void()>& showLateEntries)
    : Pane(session),
      m_through(new TimeField("closeThrough", Text::tr("The period's last day"), {}, session.zone())),
      m_close(primary(button("closeBooks", Text::tr("Close the books"), [this] { closeBooks(); }))),
      m_reopen(writingButton("reopen", Text::tr("Reopen…"),
                             [this, &session] { (new ReopenDialog(this, session))->open(); })),
      m_late(button("lateEntries", Text::tr("Late entries"), showLateEntries)),
      m_history(
          new ListView(session, {"closes", Text::tr("Closes"), reportNamed("closes").columns, {6}, true})),
      m_query(session.readers()) {
    const QDate today = session.zone().date(systemNow());
    m_lastDay = today.addDays(-today.day());
    m_close->setEnabled(false);
    m_warnings->setAlignment(Qt::AlignTop);
    QWidget* card = holding(
        column(
            {row({muted(Text::tr("Close through")), m_through, muted(Text::tr("as")), {m_person, 1}, m_close}),
             m_verdict, m_warnings},
            14),
        new Panel(theme::chrome, true));
    setLayout(column({padded(column({row({{m_state, 1}, m_late, m_reopen}), card}), 16, 8, 8), {m_history, 1}},
                     0, 0));
    connect(m_through, &TimeField::refused, m_verdict, &QLabel::setText);
    connect(m_through, &TimeField::picked, this, [this] {
        m_lastDay = this->session().zone().date(m_through->time().value_or(systemNow()));
        m_close->setEnabled(false);
        refresh();
    });
    connect(&m_query, &Query::failed, m_verdict, &QLabel::setText);
}

void ClosePage::refresh() {
    m_through->showTime(session().zone().endOf(m_lastDay));
    m_query.run([moment = session().view().moment, lastDay = m_lastDay](
                    Store& store, const Progress&) { return readClosingState(store, moment, lastDay); },
                [this](const ClosingState& state) {
                    const bool isLive = session().view().isLive;
                    m_state->setText(state.standing.empty()
                                         ? Text::tr("No period is closed.")
                                         : printable(describeClose(state.standing.back(), session().zone())));
                    m_late->setVisible(!state.standing.empty());
                    m_reopen->setVisible(!state.standing.empty() && isLive);
                    m_close->setEnabled(state.refusal.isEmpty() && isLive && !session().isReadOnly() &&
                                        state.lastDay == m_lastDay);
                    m_shownWarnings = state.warnings;
                    QString verdict = state.warnings.isEmpty()
                                          ? Text::tr("Nothing is unfinished.")
                                          : Text::tr("Before you close. These are kept with the close:");
                    m_verdict->setText(state.refusal.isEmpty() ? verdict : state.refusal);
                    m_verdict->setTone(state.warnings.isEmpty() ? Tone::Good : Tone::Caution);
                    m_warnings->setText("•  " + state.warnings.mid(0, 12).join("\n•  "));
                    m_warnings->setVisible(!state.warnings.isEmpty());
                    m_history->showListing(state.history,
                                           {{},
                                            Text::tr("Once a period is closed, nobody can post or void in it. "
                                                     "A late webhook is still accepted, and flagged."),
                                            {},
                                            {}});
                });
}

void ClosePage::closeBooks() {
    m_close->setEnabled(false);
    session().engine().write(
        [lastDay = m_lastDay, person = m_person->text().trimmed(), warnings = m_shownWarnings](
            Transaction& transaction) { closePeriod(transaction, lastDay, person, warnings); },
        this,
        [this](const QString& error) {
            if (!error.isEmpty())
                emit session().notice(Tone::Caution, error);
            refresh();
        });
}

} // namespace hl::gui
