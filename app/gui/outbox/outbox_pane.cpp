#include "gui/outbox/outbox_pane.h"

#include "gui/journal/entry_dialog.h"
#include "gui/outbox/destination_dialog.h"
#include "ledger/decisions.h"
#include "reports/outbox_report.h"
#include "store/settings.h"

namespace hl::gui {

OutboxPane::OutboxPane(Session& session)
    : Pane(session),
      m_pause(writingButton("pause", {},
                            [&session] {
                                session.engine().write(
                                    [pause = !session.setup().isPaused](Transaction& transaction) {
                                        appendSetting(transaction, setting::paused, pause ? "on" : "");
                                    });
                            })),
      m_tiles(new CountTiles(
          Text::tr("All messages"),
          {{Text::tr("pending"), Tone::Waiting}, {Text::tr("sent"), Tone::Good}, {Text::tr("dead"), Tone::Bad}},
          [this] {
              m_tabs->setCurrentIndex(0);
              refresh();
          })),
      m_messages(new ListView(session, {"outbox", Text::tr("Messages"), outboxColumns(), {5, 1}})),
      m_mailbox(new ListView(session, {"mailbox", Text::tr("Mailbox"), mailboxColumns(), {}})) {
    m_tabs->addTab(Text::tr("Messages"));
    m_tabs->addTab(Text::tr("Mailbox"));
    m_tabs->setExpanding(false);
    auto* pages = new QStackedLayout;
    for (ListView* list : {m_messages, m_mailbox}) {
        pages->addWidget(list);
        traceRowsAs(list, Link::Kind::Message);
    }
    QPushButton* resend = writingButton("resendSelected", Text::tr("Resend"), [this] { resendSelection(); });
    QPushButton* destination = writingButton("setDestination", Text::tr("Destination…"), [this] {
        (new DestinationDialog(this, this->session()))->open();
    });
    setLayout(column({heading(Text::tr("Outbox"), m_caption, {resend, m_pause, destination},
                              row({{m_tiles, 2}, stretch(), column({stretch(), m_tabs})})),
                      {pages, 1}},
                     0, 0));
    setFocusProxy(m_messages);
    connect(m_tabs, &QTabBar::currentChanged, this, [this, pages](int tab) {
        pages->setCurrentIndex(tab);
        refresh();
    });
}

bool OutboxPane::reveal(const Link& link) {
    if (link.kind != Link::Kind::Message)
        return false;
    m_tabs->setCurrentIndex(0);
    m_tiles->chooseAll();
    m_messages->reveal(link.id);
    refresh();
    return true;
}

void OutboxPane::resendSelection() {
    const std::vector<EntryId> entries =
        (m_tabs->currentIndex() == 0 ? m_messages : m_mailbox)->table().selectedIds();
    if (entries.empty()) {
        emit session().notice(Tone::Caution, Text::tr("Select one or more messages to resend."));
        return;
    }
    session().engine().write([entries, person = lastPerson()](Transaction& transaction) {
        for (const EntryId entry : entries)
            resendMessage(transaction, entry, person);
    });
}

QString OutboxPane::describeDestination() const {
    const Consent& consent = session().engine().consent();
    if (session().setup().isPaused)
        return Text::tr("Paused: messages wait");
    if (!consent.publishes || (consent.destinationUrl.isEmpty() && !session().setup().usesMailbox))
        return Text::tr("This window is not publishing");
    return fill(Text::tr("Publishing to %1"), consent.destinationUrl.isEmpty()
                                                  ? Text::tr("the mailbox")
                                                  : http::maskedUrl(consent.destinationUrl));
}

void OutboxPane::refresh() {
    const Moment moment = session().view().moment;
    m_caption->setText(describeDestination());
    m_caption->setTone(session().setup().isPaused ? std::optional(Tone::Caution) : std::nullopt);
    m_pause->setText(session().setup().isPaused ? Text::tr("Resume") : Text::tr("Pause"));
    m_tiles->setCounts({moment.tally.pending(), moment.tally.sent, moment.tally.dead});
    if (m_tabs->currentIndex() == 1) {
        m_mailbox->load(
            [moment](Store& store, const Progress&) {
                return Listing::of(IdList(entriesInMailbox(store, moment.position)), readLetters, mailboxRow);
            },
            emptyUnlessPast(
                {Text::tr("The mailbox is empty"),
                 Text::tr(
                     "It is a built-in subscriber that keeps each message once, however often it is sent."),
                 {},
                 {}}));
        return;
    }
    m_messages->load(
        [moment, state = m_tiles->chosen()](Store& store, const Progress& progress) {
            const auto search = [&](qint64 after, qint64 last) {
                return findMessages(store, after, last, MessageState(state.value_or(0)), moment.position);
            };
            return Listing::of(
                state ? Matches().extendedTo(moment.tally.entries, search, progress).ids
                      : entriesWithMessages(store, moment),
                [moment](Store& reader, Listing::Ids ids) {
                    return readMessages(reader, ids, moment.position);
                },
                outboxRow);
        },
        emptyUnlessPast({Text::tr("No messages"),
                         Text::tr("Each entry writes one message, in its own transaction."),
                         {},
                         {}}));
}

} // namespace hl::gui
