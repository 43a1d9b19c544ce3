#include "gui/monthend/book_dialog.h"

namespace hl::gui {

BookDialog::BookDialog(QWidget* parent, Session& session, const Reconciliation& reconciliation,
                       ProviderBalances stated, const QStringList& offersByKind)
    : FormDialog(parent, Text::tr("Book from the report"),
                 Text::tr("Each is booked once, under your name and at the report's time. A webhook that turns "
                          "up later will not book it again."),
                 Text::tr("Book")),
      m_session(&session), m_source(reconciliation.source), m_report(reconciliation.report),
      m_stated(std::move(stated)) {
    for (int index = 0; const QString& offers : offersByKind) {
        const auto kind = Offer::Kind(index++);
        if (offers.isEmpty())
            continue;
        QCheckBox* box = m_kinds[kind] =
            identified(new QCheckBox(offers), qPrintable(fill("book %1", nameOf(kind))));
        box->setChecked(true);
        form().addRow(box);
    }
    form().addRow(Text::tr("Your name"), m_person);
}

void BookDialog::submit() {
    std::set<Offer::Kind> kinds;
    for (const auto& [kind, box] : m_kinds)
        if (box->isChecked())
            kinds.insert(kind);
    const auto booked = std::make_shared<BookedOffers>();
    m_session->engine().write(
        [=, source = m_source, report = m_report, stated = m_stated,
         person = m_person->text().trimmed()](Transaction& transaction) {
            *booked = bookOffers(transaction, source, report, stated, kinds, person);
        },
        this,
        [this, booked](const QString& error) {
            if (error.isEmpty())
                emit m_session->notice(booked->inClosedPeriod == 0 ? Tone::Good : Tone::Caution,
                                       booked->summary());
            finish(error);
        });
}

} // namespace hl::gui
