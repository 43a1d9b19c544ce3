#include "gui/sources/sources_pane.h"

#include "gui/replay/sending.h"
#include "gui/sources/forward_dialog.h"
#include "gui/sources/import_dialog.h"
#include "gui/sources/mapping_dialog.h"
#include "gui/sources/source_dialog.h"
#include "senders/sender.h"

#include <QClipboard>
#include <QGuiApplication>

namespace hl::gui {

namespace {

constexpr int keptReplies = 500;

Volley testEvent(const Source& source) {
    Draft draft = freshDraft("payment", Money{1999, Currency::of("EUR")}, "Test event");
    draft.isTest = true;
    return {.outbounds = {composed(source, draft)}, .mayBook = true, .copies = 2};
}

QString describeForwarding(const Forwarding& to) {
    return to.url.isEmpty() ? QString()
                            : fill(Text::tr("Forwarding to %1 · copies: %2 · delay: %3 ms"),
                                   to.url.toString(QUrl::RemoveUserInfo), to.copies, to.delay.count());
}

Badge signingBadge(const Source& source, const SecretLookup& secrets) {
    if (!source.isSigned)
        return {Text::tr("Unsigned: this machine only"), Tone::Quiet};
    try {
        usableSecrets(source, secrets);
        return {Text::tr("Signatures are checked"), Tone::Good};
    } catch (const Error&) {
        return {Text::tr("No secret here: webhooks get 503"), Tone::Caution};
    }
}

} // namespace

SourcesPane::SourcesPane(Session& session) : Pane(session) {
    const auto listen = [this] { this->session().engine().listen(m_address->text().trimmed()); };
    QPushButton* listenHere = button("listenHere", Text::tr("Listen here"), listen);
    const auto offerIfElsewhere = [=, this, &session] {
        const auto& now = session.engine().listeningOn();
        listenHere->setEnabled(!session.isReadOnly() && (!now || now->text() != m_address->text().trimmed()));
    };
    connect(m_address, &QLineEdit::textChanged, this, offerIfElsewhere);
    connect(&session.engine(), &Engine::stateChanged, this, offerIfElsewhere);
    m_address->setEnabled(!session.isReadOnly());
    connect(m_address, &QLineEdit::returnPressed, this, listen);
    connect(&session.engine(), &Engine::forwarded, this, [this](const QString& source, const QString& line) {
        QStringList& lines = m_replies[source] << line;
        if (lines.size() > keptReplies)
            lines.removeFirst();
    });
    setLayout(
        column({heading(Text::tr("Sources"), muted(Text::tr("Who may send webhooks, and where")),
                        {writingButton("addSource", Text::tr("Add source…"),
                                       [this] { (new SourceDialog(this, this->session(), {}))->open(); })},
                        row({muted(Text::tr("Listen on")), m_address, listenHere, stretch()})),
                {scrolling(holding(column({m_cards, stretch()}, 0, 0), new Panel)), 1}},
               0, 0));
}

void SourcesPane::refresh() {
    const QString address = session().engine().consent().address;
    const std::vector<Source>& sources = session().setup().sources;
    const qsizetype withSecrets = std::ranges::count_if(
        sources, [this](const Source& source) { return !ownSecrets(session())(source).isEmpty(); });
    QString forwarded;
    for (const Source& source : sources)
        forwarded += describeForwarding(session().engine().forwarding().value(source.name)) + u'\n';
    const std::tuple state(session().setup().revision, address, withSecrets, forwarded);
    if (std::exchange(m_shownFor, state) == state)
        return;
    m_address->setText(address);
    while (const std::unique_ptr<QLayoutItem> item{m_cards->takeAt(0)})
        delete item->widget();
    for (const Source& source : sources)
        m_cards->addWidget(cardFor(source, "http://" + address));
    if (sources.empty())
        m_cards->addWidget(
            muted(Text::tr("There is no source yet. Add one to get an address that webhooks can be sent to."))
                ->wrapped());
}

QWidget* SourcesPane::cardFor(const Source& source, const QUrl& server) {
    auto* signing = new BadgeLabel;
    signing->setBadge(signingBadge(source, ownSecrets(session())));
    QLineEdit* address = field("sourceAddress", fill(Text::tr("Address of %1"), source.name));
    address->setReadOnly(true);
    address->setText(addressFor(server, source).toString());

    QBoxLayout* top = row({headline(source.name)->elided(), muted(source.kind), signing, stretch(),
                           writingButton("import", Text::tr("Import…"),
                                         [=, this] { (new ImportDialog(this, session(), source))->open(); }),
                           writingButton("changeSource", Text::tr("Change…"),
                                         [=, this] { (new SourceDialog(this, session(), source))->open(); })},
                          0, 10);
    QBoxLayout* card = column(
        {top, row({{address, 1},
                   button("copyAddress", Text::tr("Copy address"), [=, this] { copy(address->text()); }),
                   writingButton(qPrintable("forward " + source.name), Text::tr("Forward…"),
                                 [=, this] { (new ForwardDialog(this, session(), source.name))->open(); })})},
        14);
    if (session().engine().forwarding().contains(source.name))
        card->addLayout(forwardingRowsFor(source.name));
    if (source.kind == "custom")
        card->addLayout(
            row({primary(writingButton("editMapping", Text::tr("Mapping…"),
                                       [=, this] { (new MappingDialog(this, session(), source))->open(); })),
                 {muted(source.mapping.isEmpty()
                            ? Text::tr("Send one event to this address, then build the mapping against it.")
                            : Text::tr("Where the key and the money are in this sender's events."))
                      ->elided(),
                  1}}));
    // Where an event cannot say that it is a test, a made-up one would book as real money.
    else if (senderKinds().contains(source.kind) && senderOf(source.kind).hasTestEvents())
        card->addLayout(testRowsFor(source, address->text()));
    return holding(card, new Panel(theme::chrome, true));
}

QLayout* SourcesPane::forwardingRowsFor(const QString& source) {
    QPlainTextEdit* replies = codeView("forwardReplies", Text::tr("Your server's replies"));
    replies->setPlaceholderText(Text::tr("Your server's replies appear here."));
    replies->setMaximumBlockCount(keptReplies);
    replies->setPlainText(m_replies.value(source).join(u'\n'));
    replies->moveCursor(QTextCursor::End);
    replies->setFixedHeight(theme::px(84));
    connect(&session().engine(), &Engine::forwarded, replies, [=](const QString& from, const QString& line) {
        if (from == source)
            replies->appendPlainText(line);
    });
    return column({strong(describeForwarding(session().engine().forwarding()[source]))->elided(), replies}, 0,
                  4);
}

void SourcesPane::copy(const QString& text) {
    QGuiApplication::clipboard()->setText(text);
    if (session().engine().listeningOn())
        emit session().notice(Tone::Good, Text::tr("Copied."));
    else
        emit session().notice(Tone::Caution, Text::tr("Copied. This window is not listening yet."));
}

QLayout* SourcesPane::testRowsFor(const Source& source, const QString& address) {
    QPlainTextEdit* curl = codeView("curlLine", fill(Text::tr("A curl command for %1"), source.name));
    curl->setFixedHeight(theme::px(118));
    // Signatures go stale, so the command is made again every so often, and whenever it is copied.
    const auto writeCurl = [=, this] {
        try {
            Volley volley = testEvent(source);
            volley.url = address;
            volley.secrets = ownSecrets(session());
            curl->setPlainText(std::apply(curlCommand, volley.prepared(volley.outbounds.front())));
        } catch (const Error& error) {
            curl->setPlainText(error.message());
        }
    };
    writeCurl();
    auto* renewal = new QTimer(curl);
    connect(renewal, &QTimer::timeout, curl, writeCurl);
    renewal->start(std::chrono::minutes(2));

    QPushButton* test = primary(writingButton("sendTest", Text::tr("Send a test event"),
                                              [=, this] { sendAndShow(session(), testEvent(source), true); }));
    return column(
        {curl, row({test,
                    button("copyCurl", Text::tr("Copy curl"),
                           [=, this] {
                               writeCurl();
                               copy(curl->toPlainText());
                           }),
                    {muted(Text::tr("Sent twice, like a retry. It books under Test:, apart from real money."))
                         ->elided(),
                     1}})});
}

} // namespace hl::gui
