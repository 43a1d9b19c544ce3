#include "gui/deliveries/deliveries_pane.h"

#include "gui/replay/send_dialog.h"
#include "reports/delivery_report.h"

namespace hl::gui {

namespace {
std::vector<Badge> outcomeBadges() {
    std::vector<Badge> badges;
    badges.reserve(namesOf(Outcome{}).size());
    for (size_t outcome = 0; outcome < namesOf(Outcome{}).size(); ++outcome)
        badges.push_back(outcomeBadge(Outcome(outcome)));
    return badges;
}
} // namespace

DeliveriesPane::DeliveriesPane(Session& session)
    : Pane(session),
      m_list(new ListView(session, {"deliveries", Text::tr("Deliveries"), deliveryColumns(), {4, 3, 5}})),
      m_tiles(new CountTiles(Text::tr("All requests"), outcomeBadges(), [this] { refresh(); })),
      m_search(filterField("search", Text::tr("Search key, type or source (Ctrl+F)"), m_list,
                           [this] { refresh(); })),
      m_request(new RequestView(session)), m_cost(session.readers()) {
    QPushButton* replay = button("replay", Text::tr("Replay…"), [this] { replaySelection(); });
    QPushButton* compose =
        button("compose", Text::tr("Compose…"), [this] { SendDialog::compose(this, this->session()); });
    QBoxLayout* top = row({headline(Text::tr("Deliveries")), stretch(), {m_search, 4}, replay, compose});
    setLayout(column({padded(column({top, m_tiles, m_caption->elided()}, 0, 6), 16, 10, 0),
                      {remembered("deliveries", Qt::Vertical, m_list, m_request, {270, 190}), 1}},
                     0, 0));
    setFocusProxy(m_list);
    traceRowsAs(m_list, Link::Kind::Delivery);
    connect(m_list, &ListView::chosen, m_request, &RequestView::showDelivery);
}

void DeliveriesPane::clearFilters() {
    m_search->clear();
    m_tiles->chooseAll();
}

bool DeliveriesPane::reveal(const Link& link) {
    if (link.kind != Link::Kind::Delivery)
        return false;
    if (!m_list->model().rowOf(link.id))
        clearFilters();
    m_list->reveal(link.id);
    m_request->showDelivery(link.id);
    refresh();
    return true;
}

void DeliveriesPane::replaySelection() {
    std::vector<DeliveryId> ids = m_list->table().selectedIds();
    std::ranges::sort(ids);
    if (ids.empty())
        emit session().notice(Tone::Caution, Text::tr("Select one or more deliveries to replay."));
    else
        SendDialog::replay(this, session(), ids);
}

void DeliveriesPane::refresh() {
    const Tally tally = session().view().moment.tally;
    const auto counts = outcomeCounts(tally);
    m_tiles->setCounts({counts.begin(), counts.end()});
    const auto tile = m_tiles->chosen();
    const Filter filter{tile ? std::optional(Outcome(*tile)) : std::nullopt, m_search->text().trimmed()};
    if (std::exchange(m_filter, filter) != filter)
        m_list->abandonLoad();
    ListView::EmptyState empty = emptyUnlessPast(
        {Text::tr("No deliveries"),
         Text::tr("Every request that arrives is listed here. Sources shows where to send them."),
         {},
         {}});
    if (filter != Filter())
        empty = {Text::tr("No deliveries match"), {}, Text::tr("Clear filters"), [this] { clearFilters(); }};
    m_list->load(
        [filter, last = tally.requests, memory = m_memory](Store& store, const Progress& progress) {
            Matches& matches = memory->matchesFor(filter);
            const auto search = [&](qint64 after, qint64 end) {
                return findDeliveries(store, after, end, filter.first, filter.second);
            };
            matches =
                filter == Filter() ? Matches{IdList(last), last} : matches.extendedTo(last, search, progress);
            return Listing::of(matches.ids.upTo(last), readDeliveries, deliveryRow);
        },
        empty);
    m_cost.run(
        [last = tally.requests, copies = m_copies](Store& store, const Progress& progress) {
            QStringList amounts;
            for (const Money& amount : turnoverOf(store, copies->extraAt(store, last, endOfTime, progress)))
                amounts << amount.withCode();
            return amounts;
        },
        [this](const QStringList& amounts) {
            m_caption->setText(
                amounts.isEmpty() ? Text::tr("No duplicate has tried to move money.")
                                  : fill(Text::tr("The stopped duplicates would have booked %1 a second time."),
                                         amounts.join(Text::tr(" and "))));
        });
}

} // namespace hl::gui
