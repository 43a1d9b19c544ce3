#include "gui/attention/attention_pane.h"

#include "reports/attention_report.h"

namespace hl::gui {

AttentionPane::AttentionPane(Session& session)
    : Pane(session),
      m_list(new ListView(session,
                          {"attention", Text::tr("Items that need attention"), attentionColumns(), {3}})) {
    setLayout(column({heading(Text::tr("Needs attention"),
                              muted(Text::tr("Select an item to retry, post or dismiss it")), {m_showsDecided}),
                      {m_list, 1}},
                     0, 0));
    setFocusProxy(m_list);
    traceRowsAs(m_list, Link::Kind::Concern);
    connect(m_showsDecided, &QCheckBox::toggled, this, &AttentionPane::refresh);
}

bool AttentionPane::reveal(const Link& link) {
    if (link.kind != Link::Kind::Concern)
        return false;
    m_list->reveal(link.id);
    refresh();
    return true;
}

void AttentionPane::refresh() {
    m_list->load(
        [moment = session().view().moment, showsAll = m_showsDecided->isChecked()](Store& store,
                                                                                   const Progress&) {
            return Listing::of(
                showsAll ? IdList(moment.tally.concerns) : IdList(openConcerns(store, moment)),
                [moment](Store& reader, Listing::Ids ids) {
                    return readConcerns(reader, ids, moment.position);
                },
                attentionRow);
        },
        emptyUnlessPast(
            {Text::tr("Nothing needs attention"),
             Text::tr(
                 "Held events, mismatches, waiting voids, unbooked payments and dead messages appear here."),
             {},
             {}}));
}

} // namespace hl::gui
