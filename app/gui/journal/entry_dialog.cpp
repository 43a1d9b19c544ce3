#include "gui/journal/entry_dialog.h"

#include "ledger/decisions.h"
#include "ledger/journal.h"

#include <QApplication>
#include <QCompleter>
#include <QSettings>

namespace hl::gui {

using Kind = EntryDialog::Task::Kind;

namespace {

QString byKind(Kind kind, const std::array<QString, 3>& texts) {
    return texts.at(size_t(kind));
}

QStringList accountNames(Store& store) {
    QStringList names;
    for (const Account& account : store.accounts.all())
        for (int depth = 0; depth <= account.name.count(u':'); ++depth)
            names << account.name.section(u':', 0, depth);
    names.removeDuplicates();
    names.sort(Qt::CaseInsensitive);
    return names;
}

} // namespace

void offerAccounts(Session& session, QLineEdit* field) {
    auto* query = new Query(session.readers());
    query->setParent(field);
    const auto load = [query, field] {
        query->run([](Store& store, const Progress&) { return accountNames(store); },
                   [field](const QStringList& names) {
                       auto* completer = new QCompleter(names, field);
                       completer->setCaseSensitivity(Qt::CaseInsensitive);
                       completer->setFilterMode(Qt::MatchContains);
                       field->setCompleter(completer);
                   });
    };
    QObject::connect(qApp, &QApplication::focusChanged, field, [=](QWidget* /*before*/, QWidget* now) {
        if (now == field && field->text().isEmpty())
            load();
    });
    load();
}

QString lastPerson() {
    return QSettings().value("person", currentPerson()).toString();
}

QLineEdit* personField() {
    QLineEdit* made = field("person", Text::tr("Your name"));
    made->setText(lastPerson());
    QObject::connect(made, &QLineEdit::editingFinished, made, [made] {
        if (!made->text().trimmed().isEmpty())
            QSettings().setValue("person", made->text().trimmed());
    });
    return made;
}

EntryDialog::EntryDialog(QWidget* parent, Session& session, Task task)
    : FormDialog(
          parent,
          byKind(task.kind, {task.concern != 0 ? fill(Text::tr("Post item %1 by hand"), task.concern)
                                               : Text::tr("Post an entry by hand"),
                             fill(Text::tr("Void entry %1"), task.entry.id),
                             fill(Text::tr("Correct entry %1"), task.entry.id)}),
          byKind(
              task.kind,
              {Text::tr("It is recorded now, under your name, and can later be voided but never edited."),
               Text::tr("A new entry reverses it. The original stays, and earlier moments look as they did."),
               Text::tr("One transaction voids it and posts its replacement. The original stays.")}),
          byKind(task.kind, {Text::tr("Post entry"), Text::tr("Void entry"), Text::tr("Void and replace")})),
      m_session(&session), m_task(std::move(task)),
      m_effective(
          new TimeField("effective", Text::tr("Effective"),
                        m_task.kind == Kind::Post || m_task.entry.effectiveAt <= session.view().closedThrough
                            ? Text::tr("Now")
                            : Text::tr("The same as the original"),
                        session.zone())) {
    if (m_task.kind != Kind::Void)
        addPostingRows();
    if (m_task.kind == Kind::Post)
        m_effective->showTime(m_task.start.effectiveAt);
    form().addRow(Text::tr("Reason"), m_reason);
    form().addRow(Text::tr("Your name"), m_person);
    form().addRow(Text::tr("Effective"), m_effective);
    m_effects->setAlignment(Qt::AlignRight | Qt::AlignTop);
    m_accounts->setAlignment(Qt::AlignTop);
    m_accounts->setMinimumSize(1, 2 * fontMetrics().lineSpacing());
    form().addRow(holding(column({m_month, row({{m_accounts, 1}, m_effects}), stretch()}, 12, 6),
                          new Panel(theme::surface, true)));
    for (const QLineEdit* each : findChildren<QLineEdit*>())
        connect(each, &QLineEdit::textChanged, this, &EntryDialog::preview);
    preview();
}

void EntryDialog::addPostingRows() {
    const Suggestion& model = m_task.start;
    m_debit = field("debit", Text::tr("Debit account"), Text::tr("Where the money went"));
    m_credit = field("credit", Text::tr("Credit account"), Text::tr("Where it came from"));
    m_amount = field("amount", Text::tr("Amount"));
    m_currency = field("currency", Text::tr("Currency"), Text::tr("Currency"));
    m_description = field("description", Text::tr("Description"), Text::tr("Optional"));
    m_description->setText(model.description);
    m_currency->setCompleter(new QCompleter(Currency::allCodes(), m_currency));
    m_currency->completer()->setCaseSensitivity(Qt::CaseInsensitive);
    m_debit->setText(model.debit);
    m_credit->setText(model.credit);
    m_amount->setText(model.amount);
    m_currency->setText(model.currency);
    for (QLineEdit* each : {m_debit, m_credit})
        offerAccounts(*m_session, each);
    form().addRow(Text::tr("Amount"), row({{m_amount, 3}, {m_currency, 1}}));
    form().addRow(Text::tr("Debit"), m_debit);
    form().addRow(Text::tr("Credit"), m_credit);
    form().addRow(Text::tr("Description"), m_description);
}

std::vector<Posting> EntryDialog::typedPostings() const {
    if (m_task.kind == Kind::Void)
        return {};
    return typedFlow(m_debit->text(), m_credit->text(), m_amount->text(), m_currency->text()).postings();
}

Intent EntryDialog::intent() const {
    return {m_person->text().trimmed(), m_reason->text().trimmed(), m_effective->time()};
}

void EntryDialog::preview() {
    QStringList accounts;
    QStringList effects;
    try {
        std::vector<Posting> postings =
            m_task.kind == Kind::Post ? std::vector<Posting>() : m_task.entry.reversed();
        std::ranges::copy(typedPostings(), std::back_inserter(postings));
        std::map<Account, qint64> net;
        for (const auto& [account, amount] : postings)
            net[{account, amount.currency}] += amount.minor;
        for (const auto& [account, minor] : net) {
            accounts << printable(shortened(account.name, 50));
            effects << (minor > 0 ? "+" : "") + Money{minor, account.currency}.withCode();
        }
        const Instant closed = m_session->view().closedThrough;
        const bool isDatedNow = m_task.kind == Kind::Post || m_task.entry.effectiveAt <= closed;
        const Instant at = intent().effectiveAt.value_or(isDatedNow ? systemNow() : m_task.entry.effectiveAt);
        checkIsOpen(at, closed, m_session->zone());
        m_month->setText(
            fill(Text::tr("This changes the books for %1"), m_session->zone().format(at, "MMMM yyyy")));
        m_month->setTone({});
    } catch (const Error& error) {
        m_month->setText(error.message());
        m_month->setTone(Tone::Quiet);
    }
    m_accounts->setText(accounts.join(u'\n'));
    m_effects->setText(effects.join(u'\n'));
}

void EntryDialog::submit() {
    const Intent decided = intent();
    checkIntent(decided);
    const Entry typed{.description = m_description != nullptr ? m_description->text().trimmed() : QString(),
                      .postings = typedPostings()};
    const auto result = std::make_shared<std::pair<EntryId, QString>>();
    const auto work = [task = m_task, decided, typed, result](Transaction& transaction) {
        const EntryId id = task.entry.id;
        if (task.kind == Kind::Post) {
            const EntryId posted = task.concern != 0 ? postForConcern(transaction, task.concern, typed, decided)
                                                     : postByHand(transaction, typed, decided);
            *result = {posted, fill(Text::tr("Posted entry %1."), posted)};
            return;
        }
        const Voided voided = task.kind == Kind::Void
                                  ? voidEntry(transaction, id, decided)
                                  : correctEntry(transaction, id, typed.postings, typed.description, decided);
        *result = {id, describeVoid(id, voided)};
    };
    m_session->engine().write(work, this, [this, result](const QString& error) {
        if (error.isEmpty()) {
            const QString aside = m_session->view().isLive
                                      ? QString()
                                      : Text::tr(" Return to live to see it: the past does not change.");
            emit m_session->notice(Tone::Good, result->second + aside);
            emit m_session->selected({Link::Kind::Entry, result->first});
        }
        finish(error);
    });
}

} // namespace hl::gui
