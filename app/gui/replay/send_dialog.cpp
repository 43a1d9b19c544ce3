#include "gui/replay/send_dialog.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMessageBox>

namespace hl::gui {

namespace {

bool hasTemplates(const Source& source) {
    return senderKinds().contains(source.kind) && !senderOf(source.kind).draftTypes().isEmpty();
}

} // namespace

namespace {
constexpr qsizetype largestEditableBody = 64 << 10;
} // namespace

SendDialog::SendDialog(QWidget* parent, Session& session, const QString& title, const QString& explanation)
    : FormDialog(parent, title, explanation, Text::tr("Send")), m_session(&session),
      m_query(session.readers()) {
    closeButton().setText(Text::tr("Close"));
    footer().insertWidget(0, button("copyAsCurl", Text::tr("Copy as curl"), [this] { copyAsCurl(); }));
    resize(theme::px(680), theme::px(590));
    m_progress->follow(m_query, Text::tr("Sending…"), [this] { showError({}); });
    connect(&m_query, &Query::failed, this, &SendDialog::showError);
}

void SendDialog::replay(QWidget* parent, Session& session, const std::vector<DeliveryId>& deliveries) {
    if (std::ssize(deliveries) > Volley::maxRequests) {
        emit session.notice(Tone::Caution, fill(Text::tr("Replay at most %1 deliveries at a time."),
                                                grouped(Volley::maxRequests)));
        return;
    }
    auto* dialog =
        new SendDialog(parent, session,
                       deliveries.size() == 1 ? fill(Text::tr("Replay delivery %1"), deliveries.front())
                                              : fill(Text::tr("Replay %1 deliveries"), deliveries.size()),
                       Text::tr("It goes over real HTTP, as a retry would. This ledger marks it as a replay."));
    dialog->addSendingRows();
    dialog->m_query.run(
        [deliveries](Store& store, const Progress&) {
            std::vector<Outbound> outbounds;
            outbounds.reserve(deliveries.size());
            for (const DeliveryId id : deliveries)
                outbounds.push_back(replayOf(store, id));
            return outbounds;
        },
        [dialog](const std::vector<Outbound>& outbounds) { dialog->setOutbounds(outbounds); });
    dialog->open();
}

void SendDialog::compose(QWidget* parent, Session& session) {
    if (std::ranges::none_of(session.setup().sources, hasTemplates)) {
        emit session.notice(
            Tone::Caution,
            Text::tr("Add a source first. A custom one has no templates: replay one of its events."));
        return;
    }
    auto* dialog = new SendDialog(parent, session, Text::tr("Compose an event"),
                                  Text::tr("Start from a template and edit it. Send twice to see a duplicate. "
                                           "This ledger marks it as composed."));
    dialog->addTemplateRows();
    dialog->addSendingRows();
    dialog->open();
}

void SendDialog::addTemplateRows() {
    QComboBox* source = choice("source", Text::tr("Source"), {});
    QComboBox* type = choice("template", Text::tr("Template"), {});
    std::vector<Source> sources;
    std::ranges::copy_if(m_session->setup().sources, std::back_inserter(sources), hasTemplates);
    const auto lastPayment = std::make_shared<Draft>(freshDraft("payment", {}, {}));
    const auto fillBody = [=, this] {
        if (type->currentIndex() < 0)
            return;
        Draft draft = freshDraft(type->currentText(), Money{1999, Currency::of("EUR")},
                                 "Composed " + type->currentText());
        draft.parent = draft.type == "void" ? lastPayment->key : lastPayment->movement;
        if (draft.type == "payment")
            *lastPayment = draft;
        Outbound outbound = composed(sources.at(size_t(source->currentIndex())), draft);
        outbound.request.body = indentJson(outbound.request.body);
        setOutbounds({outbound});
    };
    connect(source, &QComboBox::currentIndexChanged, this, [=](int index) {
        type->clear();
        type->addItems(senderOf(sources.at(size_t(index)).kind).draftTypes());
    });
    connect(type, &QComboBox::currentIndexChanged, this, fillBody);
    for (const Source& each : sources)
        source->addItem(each.name);
    form().addRow(Text::tr("Template"),
                  row({source, type, button("newKey", Text::tr("New key"), fillBody), stretch()}));
}

void SendDialog::addSendingRows() {
    m_copies->setRange(1, 1000);
    m_replies->setFixedHeight(theme::px(84));
    m_replies->setPlaceholderText(Text::tr("Replies appear here."));
    m_body->setMinimumHeight(theme::px(60));
    form().addRow(Text::tr("Body"), m_body);
    form().addRow(Text::tr("Send to"), row({m_target, {m_url, 1}}));
    form().addRow(Text::tr("Signature"), row({m_signing, {m_secret, 1}}));
    form().addRow(Text::tr("Copies"), row({m_copies, m_atOnce, m_shuffled, stretch()}, 0, 14));
    form().addRow(Text::tr("Replies"), column({m_progress, m_replies}, 0, 0));
    const auto enable = [this] {
        m_url->setEnabled(!isToOwnLedger());
        m_secret->setEnabled(!isToOwnLedger() && m_signing->currentIndex() == 0);
    };
    for (const QComboBox* each : {m_target, m_signing})
        connect(each, &QComboBox::currentIndexChanged, this, enable);
    m_target->setCurrentIndex(m_session->isReadOnly() ? 1 : 0);
    enable();
}

void SendDialog::setOutbounds(std::vector<Outbound> outbounds) {
    m_outbounds = std::move(outbounds);
    const bool isEditable =
        m_outbounds.size() == 1 && m_outbounds.front().request.body.size() <= largestEditableBody;
    m_body->setReadOnly(!isEditable);
    m_body->setPlainText(isEditable ? asText(m_outbounds.front().request.body) : QString());
    m_body->setPlaceholderText(
        isEditable ? QString() : Text::tr("Sent as stored. Only one body of up to 64 KiB can be edited."));
    m_body->document()->setModified(false);
}

Volley SendDialog::volley() const {
    if (m_outbounds.empty())
        throw BadInput(Text::tr("There is nothing to send."));
    Volley made{.outbounds = m_outbounds,
                .copies = m_copies->value(),
                .atOnce = m_atOnce->isChecked(),
                .shuffled = m_shuffled->isChecked()};
    if (m_body->document()->isModified())
        made.outbounds.front().request.body = m_body->toPlainText().toUtf8();
    if (isToOwnLedger())
        return made;
    made.url = http::parseUrl(m_url->text());
    // Typing this ledger's own address must not get round the marking, or the question before booking.
    if (isOwnListener(m_session->path(), made.url))
        throw BadInput(Text::tr("That is this ledger's own address. Choose \"This ledger\"."));
    // Another address gets only a secret that was typed for it, never the source's own.
    const QByteArray secret = m_secret->isEnabled() ? m_secret->text().trimmed().toUtf8() : QByteArray();
    if (m_secret->isEnabled() && secret.isEmpty() && m_outbounds.front().source.isSigned)
        throw BadInput(
            Text::tr("To sign for another address, type that endpoint's secret. Or choose \"Same bytes\"."));
    made.secrets = [secret](const Source&) { return QByteArrayList{secret}; };
    return made;
}

void SendDialog::submit() {
    Volley planned = volley();
    planned.mayBook = !m_session->setup().purpose.isEmpty();
    if (!isToOwnLedger() || planned.mayBook) {
        dispatch(planned);
        return;
    }
    m_query.run(
        [planned](Store& store, const Progress&) {
            return std::ranges::any_of(planned.outbounds,
                                       [&](const Outbound& outbound) { return wouldBook(store, outbound); });
        },
        [this, planned](bool isNew) {
            if (isNew)
                askBeforeBooking(planned);
            else
                dispatch(planned);
        });
}

void SendDialog::askBeforeBooking(const Volley& volley) {
    auto* question =
        new QMessageBox(QMessageBox::Warning, windowTitle(),
                        Text::tr("This would book a new event in a real ledger."), QMessageBox::Cancel, this);
    question->setInformativeText(
        Text::tr("Its key is new, so it is not a duplicate. An entry can be voided but never removed, "
                 "and its message is published. A practice copy has no outside destination."));
    question->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* practice = primary(
        identified(question->addButton(Text::tr("Use a practice copy"), QMessageBox::AcceptRole), "practice"));
    const QPushButton* book =
        identified(question->addButton(Text::tr("Book it here"), QMessageBox::DestructiveRole), "bookHere");
    question->setDefaultButton(practice);
    connect(question, &QDialog::finished, this, [=, this] {
        Volley allowed = volley;
        allowed.mayBook = true;
        if (question->clickedButton() == book) {
            dispatch(allowed);
        } else if (question->clickedButton() == practice) {
            m_query.run([](Store& store, const Progress&) { return makePracticeCopy(store); },
                        [=, this](const QString& path) {
                            emit m_session->otherLedgerRequested(path, [allowed](Session& copy) {
                                copy.engine().setPublishing(true);
                                sendAndShow(copy, allowed, true);
                            });
                            accept();
                        });
        } else {
            showError({});
        }
    });
    question->open();
}

void SendDialog::dispatch(const Volley& volley) {
    send(*m_session, m_query, volley, m_signing->currentIndex() == 0, [this](const Replies& replies) {
        std::vector<std::pair<QString, qint64>> runs;
        for (const http::Response& reply : replies) {
            if (const QString text = printable(describeResponse(reply));
                runs.empty() || runs.back().first != text)
                runs.emplace_back(text, 0);
            ++runs.back().second;
        }
        for (const auto& [text, count] : runs)
            m_replies->appendPlainText(count == 1 ? text : fill("%1 × %2", count, text));
        showError({});
    });
}

void SendDialog::copyAsCurl() {
    try {
        Volley planned = volley();
        if (isToOwnLedger()) {
            planned.url = http::Address::parse(m_session->engine().consent().address).url();
            planned.isToOwnLedger = true;
            planned.mayBook = !m_session->setup().purpose.isEmpty();
            planned.secrets = m_signing->currentIndex() == 0 ? ownSecrets(*m_session) : nullptr;
        }
        QStringList commands;
        for (const Outbound& outbound : planned.outbounds)
            commands << std::apply(curlCommand, planned.prepared(outbound));
        QGuiApplication::clipboard()->setText(commands.join(u'\n'));
        m_replies->appendPlainText(Text::tr("Copied. A fresh signature is good for five minutes."));
    } catch (const Error& error) {
        showError(error.message());
    }
}

} // namespace hl::gui
