#include "gui/deliveries/request_view.h"

#include "reports/text_diff.h"
#include "senders/json.h"
#include "store/saving.h"

#include <QFileDialog>
#include <QSyntaxHighlighter>

namespace hl::gui {

namespace {

constexpr int differencesTab = 3;

// Laying out megabytes of text would stall the window.
QString readable(const QString& whole) {
    constexpr qsizetype mostShown = 32 << 10;
    QStringList lines = whole.left(mostShown).split(u'\n');
    for (QString& line : lines)
        line = printable(line.replace(u'\t', u' '));
    if (whole.size() > mostShown)
        lines << Text::tr("… The rest is not shown here. Save the body to see all of it.");
    return lines.join(u'\n');
}

QString comparable(const Request& request) {
    return asText(request.maskedHead() + "\n\n" + indentJson(request.body));
}

QStringList textsOf(Store& store, DeliveryId id) {
    const Delivery delivery = readDelivery(store, id);
    if (!delivery.isKept)
        return {};
    const Request request = readRequest(store, id);
    QString differences = Text::tr("This is not a repeat, so there is no first copy to compare it with.");
    if (delivery.repeats != 0) {
        const Request first = readRequest(store, delivery.repeats);
        differences = fill(first.body == request.body
                               ? Text::tr("The body is the same as delivery %1's, byte for byte.\n%2")
                               : Text::tr("Against the first copy, delivery %1:\n%2"),
                           delivery.repeats, diffLines(comparable(first), comparable(request)).join(u'\n'));
    }
    const http::Response reply = responseFor(delivery);
    QByteArray replyText = QByteArray::number(reply.status);
    for (const auto& [name, value] : reply.headers)
        replyText += '\n' + name + ": " + value;
    return {readable(asText(indentJson(request.body))), readable(asText(request.body)),
            readable(asText(request.maskedHead())), readable(differences),
            readable(asText(replyText + "\n\n" + reply.body))};
}

class RequestHighlighter : public QSyntaxHighlighter {
public:
    RequestHighlighter(QTextDocument* document, const QTabBar* tabs)
        : QSyntaxHighlighter(document), m_tabs(tabs) {}

protected:
    void highlightBlock(const QString& line) override {
        if (m_tabs->currentIndex() == differencesTab && (line.startsWith("+ ") || line.startsWith("- ")))
            setFormat(0, int(line.size()), theme::colorOf(line.startsWith(u'+') ? Tone::Good : Tone::Bad));
        else if (const qsizetype colon = line.left(80).indexOf(": "); colon > 0)
            setFormat(0, int(colon + 1), theme::muted());
    }

private:
    const QTabBar* m_tabs;
};

} // namespace

RequestView::RequestView(Session& session)
    : m_session(&session), m_query(session.readers()), m_saving(session.readers()) {
    for (const QString& title : {Text::tr("Body"), Text::tr("Raw"), Text::tr("Headers"),
                                 Text::tr("Against first copy"), Text::tr("Reply")})
        m_tabs->addTab(title);
    m_tabs->setExpanding(false);
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setPlaceholderText(Text::tr("Select a delivery to see its bytes."));
    new RequestHighlighter(m_text->document(), m_tabs);
    setLayout(padded(
        column({row({m_tabs, stretch(), button("saveBody", Text::tr("Save body…"), [this] { saveBody(); })}),
                {m_text, 1}},
               0, 2),
        12, 4, 0));
    connect(m_tabs, &QTabBar::currentChanged, this,
            [this](int tab) { m_text->setPlainText(m_texts.value(tab)); });
    for (const Query* query : {&m_query, &m_saving})
        connect(query, &Query::failed, this,
                [this](const QString& message) { emit m_session->notice(Tone::Bad, message); });
}

void RequestView::showDelivery(DeliveryId id) {
    m_delivery = id;
    m_query.run([id](Store& store, const Progress&) { return textsOf(store, id); },
                [this](const QStringList& texts) {
                    m_texts = texts;
                    m_text->setPlainText(texts.value(m_tabs->currentIndex()));
                });
}

void RequestView::saveBody() {
    const QString path = m_delivery == 0 ? QString()
                                         : QFileDialog::getSaveFileName(this, Text::tr("Save body"),
                                                                        fill("delivery-%1.json", m_delivery));
    if (path.isEmpty())
        return;
    m_saving.run(
        [path = path, id = m_delivery](Store& store, const Progress&) {
            saveFile(path, readRequest(store, id).body);
            return path;
        },
        [this](const QString& saved) {
            emit m_session->notice(Tone::Good, fill(Text::tr("Saved %1."), saved));
        });
}

} // namespace hl::gui
