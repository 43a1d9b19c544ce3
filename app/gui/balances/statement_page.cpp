#include "gui/balances/statement_page.h"

#include "reports/balances.h"
#include "reports/statement.h"

#include <QShortcut>

namespace hl::gui {

StatementPage::StatementPage(Session& session, const std::function<void()>& goBack)
    : Pane(session),
      m_from(new TimeField("statementFrom", Text::tr("First day"), Text::tr("The beginning"), session.zone())),
      m_list(new ListView(session, {"statement", Text::tr("Statement"), statementColumns(), {3}, false})),
      m_totals(session.readers()) {
    setLayout(column(
        {heading(Text::tr("Statement"), m_caption, {button("back", Text::tr("Back to balances"), goBack)},
                 row({muted(Text::tr("From")), m_from, {m_balances, 1}})),
         {m_list, 1}},
        0, 0));
    m_balances->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    setFocusProxy(m_list);
    traceRowsAs(m_list, Link::Kind::Entry);
    new QShortcut(Qt::Key_Escape, m_list, this, goBack, Qt::WidgetWithChildrenShortcut);
    connect(m_from, &TimeField::refused, this,
            [&session](const QString& message) { emit session.notice(Tone::Caution, message); });
    connect(m_from, &TimeField::picked, this, [this] {
        const Zone& zone = this->session().zone();
        m_start = m_from->time();
        if (m_start && *m_start == zone.endOf(zone.date(*m_start)))
            m_start = zone.startOf(zone.date(*m_start));
        m_from->showTime(m_start);
        refresh();
    });
}

void StatementPage::setAccount(const Account& account) {
    m_account = account;
    m_caption->setText(fill("%1 · %2", account.name, account.currency.code()));
    m_list->abandonLoad();
}

void StatementPage::refresh() {
    const StatementSpan span{m_account, m_start.value_or(Instant::min()), session().view().effectiveThrough};
    const EntryId last = session().view().moment.tally.entries;
    m_list->load(
        [span, last](Store& store, const Progress& progress) {
            const auto statement = std::make_shared<const Statement>(statementOf(store, span, last, progress));
            return Listing{IdList(std::ssize(statement->items)), [=](Store& reader, Listing::Ids numbers) {
                               return statementRows(reader, *statement, numbers, last);
                           }};
        },
        emptyUnlessPast({Text::tr("No entries in this period"), {}, {}, {}}));
    m_totals.run([span, last](Store& store, const Progress&) { return statementEnds(store, span, last); },
                 [this](const std::pair<Money, Money>& ends) {
                     m_balances->setText(fill(Text::tr("Opening balance %1 · closing balance %2"),
                                              ends.first.display(), ends.second.withCode()));
                 });
}

} // namespace hl::gui
