#include "gui/changes/changes_pane.h"

namespace hl::gui {

namespace {
constexpr int firstKindColumn = 3;
} // namespace

ChangesPane::ChangesPane(Session& session)
    : Pane(session, true), m_from(new TimeField("changesFrom", Text::tr("From"),
                                                Text::tr("The start of yesterday"), session.zone(), true)),
      m_to(new TimeField("changesTo", Text::tr("To"), Text::tr("Now"), session.zone(), true)),
      m_table(new ListView(session,
                           {"changes", Text::tr("Changes by account"), changesTable({}).columns, {}, false})),
      m_entries(new JournalList(session, "changedEntries")), m_query(session.readers()) {
    m_table->table().setSelectionBehavior(QTableView::SelectItems);
    QWidget* below = holding(column({padded(row({m_entriesTitle}), 16, 8, 2), {m_entries, 1}}, 0, 0));
    setLayout(column({heading(Text::tr("Changes"), m_caption, {},
                              row({muted(Text::tr("From")), m_from, muted(Text::tr("to")), m_to, stretch()})),
                      {remembered("changes", Qt::Vertical, m_table, below, {220, 240}), 1}},
                     0, 0));
    setFocusProxy(m_table);
    traceRowsAs(m_entries, Link::Kind::Entry);
    for (TimeField* each : {m_from, m_to})
        connect(each, &TimeField::refused, &m_query, &Query::failed);
    connect(&m_query, &Query::failed, this,
            [&session](const QString& message) { emit session.notice(Tone::Caution, message); });
    connect(m_from, &TimeField::picked, &session, &Session::setKnownAt);
    connect(m_to, &TimeField::picked, this, [this](const KnownAt& value) {
        m_end = value;
        refresh();
    });
    connect(m_table, &ListView::chosen, this, [this](qint64 number, int column) {
        if (number > std::ssize(m_comparison.changes))
            return;
        const Change& change = m_comparison.changes[size_t(number - 1)];
        const int kind = column - firstKindColumn;
        m_choice = {.account = change.account,
                    .isAccountExact = true,
                    .currency = change.after.currency,
                    .change = kind >= 0 && kind < 3 ? std::optional(ChangeKind(kind)) : std::nullopt};
        showEntries();
        emit this->session().selected({Link::Kind::Account, 0, {change.account, change.after.currency}});
    });
}

void ChangesPane::refresh() {
    const View view = session().view();
    const Zone& zone = session().zone();
    m_from->showTime(view.isLive ? std::nullopt : std::optional(view.moment.knownAt));
    m_query.run(
        [view, end = m_end, yesterday = zone.endOf(zone.date(systemNow()).addDays(-2))](Store& store,
                                                                                        const Progress&) {
            Comparison made{view.isLive ? momentAt(store, yesterday, systemNow()) : view.moment,
                            momentAt(store, end, systemNow()),
                            {}};
            if (std::pair(made.to.position, made.to.tally.entries) <
                std::pair(made.from.position, made.from.tally.entries))
                std::swap(made.from, made.to);
            made.changes = changesBetween(store, made.from, made.to, view.effectiveThrough);
            return made;
        },
        [this](const Comparison& comparison) {
            const auto rowOfChoice = [this] {
                return std::ranges::find_if(m_comparison.changes,
                                            [this](const Change& change) {
                                                return change.account == m_choice.account &&
                                                       change.after.currency == m_choice.currency;
                                            }) -
                       m_comparison.changes.begin();
            };
            const auto before = rowOfChoice();
            m_comparison = comparison;
            if (const auto now = rowOfChoice(); now == std::ssize(comparison.changes)) {
                m_choice = {};
                m_table->reveal(0);
                m_table->table().clearSelection();
            } else if (now != before) {
                m_table->reveal(now + 1);
            }
            const Zone& shownIn = session().zone();
            m_caption->setText(
                fill(Text::tr("What was recorded between %1 and %2"), shownIn.format(comparison.from.knownAt),
                     std::holds_alternative<Latest>(m_end) ? Text::tr("now")
                                                           : shownIn.format(comparison.to.knownAt)));
            m_table->load(
                [changes = comparison.changes](Store&, const Progress&) {
                    return Listing::of(changesTable(changes).rows);
                },
                {Text::tr("No balance changed"), Text::tr("Move the time cursor further back."), {}, {}});
            showEntries();
        });
}

void ChangesPane::showEntries() {
    JournalFilter filter = m_choice;
    filter.after = m_comparison.from.tally.entries;
    filter.since = m_comparison.from.knownAt;
    filter.effectiveThrough = session().view().effectiveThrough;
    const std::array kinds{Text::tr("New activity in %1: it happened after the first moment"),
                           Text::tr("Late arrivals in %1: they had already happened, but were not yet known"),
                           Text::tr("Voids in %1")};
    if (filter.account.isEmpty())
        m_entriesTitle->setText(
            Text::tr("All entries in between. Select a figure above to see only those behind it."));
    else
        m_entriesTitle->setText(fill(
            filter.change ? kinds.at(size_t(*filter.change)) : Text::tr("All entries in %1"), filter.account));
    m_entries->showEntries(filter, m_comparison.to.tally.entries, {},
                           {Text::tr("No such entries"), {}, {}, {}});
}

} // namespace hl::gui
