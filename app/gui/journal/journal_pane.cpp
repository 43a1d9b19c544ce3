#include "gui/journal/journal_pane.h"

#include "gui/journal/entry_dialog.h"

namespace hl::gui {

JournalPane::JournalPane(Session& session)
    : Pane(session), m_list(new JournalList(session, "journal")),
      m_search(filterField("search", Text::tr("Search text or key (Ctrl+F)"), m_list, [this] { refresh(); })),
      m_account(filterField("accountFilter", Text::tr("Account"), m_list, [this] { refresh(); })),
      m_amount(filterField("amountFilter", Text::tr("Amount, or 10..20"), m_list, [this] { refresh(); })) {
    QPushButton* post = writingButton("postByHand", Text::tr("Post by hand…"),
                                      [this] { (new EntryDialog(this, this->session(), {}))->open(); });
    setLayout(column({heading(Text::tr("Journal"), m_caption, {post},
                              row({{m_search, 5}, {m_account, 3}, {m_amount, 3}, m_source, m_voided})),
                      {m_list, 1}},
                     0, 0));
    setFocusProxy(m_list);
    offerAccounts(session, m_account);
    traceRowsAs(m_list, Link::Kind::Entry);
    for (QComboBox* each : {m_source, m_voided})
        connect(each, &QComboBox::currentIndexChanged, this, &JournalPane::refresh);
    connect(m_list, &ListView::loaded, this, [this] {
        m_caption->setText(fill(Text::tr("%1 of %2 entries, newest first"), grouped(m_list->model().rowCount()),
                                grouped(this->session().view().moment.tally.entries)));
    });
}

void JournalPane::clearFilters() {
    for (QLineEdit* each : {m_search, m_account, m_amount})
        each->clear();
    m_source->setCurrentIndex(0);
    m_voided->setCurrentIndex(0);
}

bool JournalPane::reveal(const Link& link) {
    if (link.kind != Link::Kind::Entry)
        return false;
    if (!m_list->model().rowOf(link.id))
        clearFilters();
    m_list->reveal(link.id);
    refresh();
    return true;
}

void JournalPane::refresh() {
    for (const Source& source : session().setup().sources)
        if (m_source->findText(source.name) < 0)
            m_source->addItem(source.name);
    JournalFilter filter{.text = m_search->text().trimmed(),
                         .account = m_account->text().trimmed(),
                         .source = m_source->currentIndex() > 0 ? m_source->currentText() : QString(),
                         .amount = m_amount->text().trimmed()};
    const bool isFiltered = filter != JournalFilter{} || m_voided->currentIndex() > 0;
    filter.effectiveThrough = session().view().effectiveThrough;
    ListView::EmptyState empty = emptyUnlessPast(
        {Text::tr("No entries"), Text::tr("Each webhook that moves money makes an entry here."), {}, {}});
    if (isFiltered)
        empty = {Text::tr("No entries match"), {}, Text::tr("Clear filters"), [this] { clearFilters(); }};
    m_list->showEntries(
        filter, session().view().moment.tally.entries,
        m_voided->currentIndex() == 0 ? std::nullopt : std::optional(m_voided->currentIndex() == 1), empty);
}

} // namespace hl::gui
