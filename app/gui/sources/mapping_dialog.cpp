#include "gui/sources/mapping_dialog.h"

#include "gui/journal/entry_dialog.h"
#include "ledger/decisions.h"
#include "ledger/setup.h"
#include "senders/mapping.h"
#include "store/deliveries.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace hl::gui {

namespace {

QString describeReading(const Reading& reading, const Zone& zone) {
    const QString key = fill(Text::tr("Key %1. "), shortened(asText(reading.key)));
    if (!reading.heldBecause.isEmpty())
        return key + fill(Text::tr("Held: %1"), reading.heldBecause);
    if (reading.claims.empty())
        return key + fill(Text::tr("Noted: the type %1 books nothing."), shortened(reading.type));
    const Claim& claim = reading.claims.front();
    return key + fill(Text::tr("Books %1, debit %2, credit %3, effective %4."), claim.flow.amount.withCode(),
                      claim.flow.debit, claim.flow.credit,
                      zone.formatWithZone(reading.occurredAt.value_or(Instant())));
}

} // namespace

MappingDialog::MappingDialog(QWidget* parent, Session& session, const Source& source)
    : FormDialog(parent, fill(Text::tr("Mapping of %1"), source.name),
                 Text::tr("Pick where each fact is in a delivery that came, or edit the text. It applies to "
                          "events from now on."),
                 Text::tr("Save")),
      m_session(&session), m_source(source),
      m_booking(choice("books", Text::tr("What this type books"),
                       {Text::tr("nothing"), "payment", "refund", "fee", "dispute", "payout"})),
      m_loading(session.readers()), m_comparing(session.readers()) {
    auto* places = new QFormLayout;
    places->addRow(Text::tr("Delivery"), m_delivery);
    places->addRow(Text::tr("Key"), picker("key", Text::tr("Key")));
    places->addRow(Text::tr("Type"),
                   row({{picker("type", Text::tr("Type")), 1}, muted(Text::tr("books")), m_booking}));
    places->addRow(Text::tr("Movement id"), picker("movement", Text::tr("Movement id")));
    places->addRow(Text::tr("Amount"), row({{picker("amount", Text::tr("Amount")), 3},
                                            muted(Text::tr("unit")),
                                            {picker("unit", Text::tr("Unit"), {"minor", "major"}), 1}}));
    places->addRow(Text::tr("Currency"), picker("currency", Text::tr("Currency")));
    places->addRow(Text::tr("Time"), picker("time", Text::tr("Time")));
    places->addRow(Text::tr("Description"), picker("description", Text::tr("Description")));
    form().addRow(row({{places, 3}, {m_text, 2}}, 0, 14));
    form().addRow(m_preview);
    form().addRow(m_warning);
    footer().insertWidget(0, m_rerun);
    setMinimumWidth(theme::px(900));
    m_delivery->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_preview->setMinimumHeight(theme::px(40));
    m_warning->setTone(Tone::Caution);
    m_text->setReadOnly(false);
    m_text->setPlaceholderText(Text::tr("The mapping is written here as you pick."));
    m_text->setTabChangesFocus(true);
    m_text->setPlainText(asText(source.mapping));

    connect(m_text, &QPlainTextEdit::textChanged, this, &MappingDialog::preview);
    connect(m_delivery, &QComboBox::currentIndexChanged, this, &MappingDialog::offerPlaces);
    connect(m_booking, &QComboBox::activated, this, [this](int index) {
        QJsonObject types = QJsonDocument::fromJson(m_text->toPlainText().toUtf8())["types"].toObject();
        types.insert(m_eventType, index == 0 ? QJsonValue(QJsonValue::Undefined) : m_booking->currentText());
        change("types", types);
    });
    connect(&m_loading, &Query::failed, this, &MappingDialog::showError);
    m_loading.run(
        [name = source.name](Store& store, const Progress&) {
            std::vector<Request> requests;
            for (const DeliveryId id : latestDeliveriesFrom(store, name, 50))
                requests.push_back(readRequest(store, id));
            return requests;
        },
        [this](const std::vector<Request>& requests) {
            m_requests = requests;
            for (const Request& request : requests)
                m_delivery->addItem(shortened(asText(request.body.left(400)).simplified(), 100));
            offerPlaces();
        });
}

QComboBox* MappingDialog::picker(const char* name, const QString& purpose, const QStringList& fixedChoices) {
    QComboBox* box = choice(name, purpose, {});
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_pickers[name] = {box, fixedChoices};
    connect(box, &QComboBox::activated, this, [=, this](int index) {
        change(name, index == 0 ? QJsonValue(QJsonValue::Undefined) : box->currentData().toString());
    });
    return box;
}

void MappingDialog::offerPlaces() {
    const QMap<QString, QByteArray> places = m_requests.empty()
                                                 ? QMap<QString, QByteArray>()
                                                 : placesIn(m_requests.at(size_t(m_delivery->currentIndex())));
    for (const auto& [name, entry] : m_pickers) {
        const auto& [box, fixedChoices] = entry;
        box->clear();
        box->addItem("–", QString());
        for (const QString& place : fixedChoices.isEmpty() ? places.keys() : fixedChoices)
            box->addItem(places.contains(place)
                             ? place + " = " + shortened(asText(places[place]).simplified(), 40)
                             : place,
                         place);
    }
    preview();
}

void MappingDialog::change(const QString& name, const QJsonValue& value) {
    const QByteArray text = m_text->toPlainText().trimmed().toUtf8();
    const QJsonDocument document = QJsonDocument::fromJson(text);
    if (!text.isEmpty() && !document.isObject())
        return; // Half-typed text is not thrown away; the preview says what is wrong with it.
    QJsonObject fields = document.object();
    fields.insert(name, value);
    m_text->setPlainText(asText(QJsonDocument(fields).toJson()).replace("    ", "  "));
}

void MappingDialog::preview() {
    m_source.mapping = m_text->toPlainText().trimmed().toUtf8();
    const QJsonObject fields = QJsonDocument::fromJson(m_source.mapping).object();
    for (const auto& [name, entry] : m_pickers)
        entry.first->setCurrentIndex(entry.first->findData(fields[name].toString()));
    m_comparing.cancel();
    m_warning->clear();
    try {
        if (m_requests.empty())
            throw BadInput(Text::tr("Nothing has come yet. Send this source an event, then open this again."));
        const Request& request = m_requests.at(size_t(m_delivery->currentIndex()));
        m_eventType = asText(placesIn(request).value(fields["type"].toString(), "*"));
        m_booking->setCurrentIndex(std::max(0, m_booking->findText(fields["types"][m_eventType].toString())));
        if (m_source.mapping.isEmpty())
            throw BadInput(Text::tr("Start with the key: what stays the same when the sender retries."));
        m_comparing.run(
            [mapping = Mapping::parse(m_source.mapping), requests = m_requests](const Progress&) {
                return copiesWithDifferentKeys(mapping, requests).has_value();
            },
            [this](bool doesDiffer) {
                if (doesDiffer)
                    m_warning->setText(
                        Text::tr("This key differs between two deliveries that look like copies of one event. "
                                 "A retry could book twice."));
            });
        m_preview->setText(
            describeReading(senderOf(m_source.kind).read(m_source, request, systemNow()), m_session->zone()));
    } catch (const Error& error) {
        m_preview->setText(error.message());
    }
}

void MappingDialog::submit() {
    checkSource(m_source);
    const auto summary = std::make_shared<QString>();
    m_session->engine().write(
        [summary, source = m_source, reruns = m_rerun->isChecked(),
         person = lastPerson()](Transaction& transaction) {
            changeSource(transaction, source);
            if (reruns)
                *summary = rerunSource(transaction, source.name, person).summary();
        },
        this,
        [this, summary](const QString& error) {
            if (error.isEmpty())
                emit m_session->notice(Tone::Good,
                                       summary->isEmpty() ? Text::tr("The mapping is saved.") : *summary);
            finish(error);
        });
}

} // namespace hl::gui
