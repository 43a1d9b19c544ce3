#include "gui/reports/reports_pane.h"

#include "gui/reports/save_dialog.h"

namespace hl::gui {

namespace {
struct ShownReport {
    std::vector<Account> accounts;
    Listing listing = Listing::of({});
    QString totals;
};

// Adding up a long report would hold up the time cursor, so that is left to its export.
QString totalsOf(Store& store, const ReportKind& kind, const Report& report) {
    constexpr qint64 mostSummed = 5000;
    Facts facts = report.notes;
    ControlTotals totals(kind.columns);
    if (report.listing.ids.size() > mostSummed) {
        facts.emplace_back(Text::tr("Rows"), fill(Text::tr("%1. An export gives the control totals."),
                                                  grouped(report.listing.ids.size())));
    } else {
        report.listing.forEachPage(store, [&](const std::vector<Row>& rows) {
            std::ranges::for_each(rows, std::bind_front(&ControlTotals::add, &totals));
        });
        std::ranges::move(totals.facts(), std::back_inserter(facts));
    }
    facts.resize(std::min<size_t>(facts.size(), 7));
    return asText(factLines(facts)).trimmed();
}
} // namespace

ReportsPane::ReportsPane(Session& session)
    : Pane(session), m_period(new PeriodPicker(session, [this] { refresh(); })), m_query(session.readers()) {
    for (const ReportKind& each : reportKinds())
        m_kind->addItem(each.title);
    m_kind->setMaxVisibleItems(m_kind->count());
    m_account->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_account->setMinimumContentsLength(22);
    m_totals->setTextInteractionFlags(Qt::TextSelectableByMouse);
    setLayout(column({heading(Text::tr("Reports"), m_caption,
                              {primary(button("export", Text::tr("Export…"), [this] { offerExport(); }))},
                              column({row({m_kind, m_account, m_net, stretch()}), m_period})),
                      {m_stack, 1},
                      rule(),
                      padded(row({m_totals}), 16, 6, 8)},
                     0, 0));
    setFocusProxy(m_kind);
    for (QComboBox* box : {m_kind, m_account})
        connect(box, &QComboBox::currentIndexChanged, this, &ReportsPane::refresh);
    connect(m_net, &QCheckBox::toggled, this, &ReportsPane::refresh);
    connect(&m_query, &Query::failed, this, [this](const QString& message) {
        m_totals->clear();
        list().showListing(Listing::of({}), {Text::tr("This cannot be shown"), message, {}, {}});
    });
}

void ReportsPane::showReport(const QString& name) {
    m_kind->setCurrentIndex(int(reportNames().indexOf(name)));
}

ReportRequest ReportsPane::request() const {
    const View& view = session().view();
    const auto& [from, through] = m_period->period();
    return {{view.moment, from, std::min(through, view.effectiveThrough),
             m_net->isChecked() && m_net->isVisibleTo(this)},
            m_account->currentIndex() >= 0 ? m_accounts.at(size_t(m_account->currentIndex())) : Account()};
}

ListView& ReportsPane::list() {
    ListView*& made = m_lists[&kind()];
    if (made == nullptr) {
        std::vector<int> optional;
        for (int index = int(kind().columns.size()) - 1; index > 0; --index)
            if (kind().columns[size_t(index)].use == Column::Use::Detail)
                optional.push_back(index);
        for (int index = 0; const Column& each : kind().columns)
            if (++index; each.kind == Column::Kind::Time && index > 2 && &kind() != &reportNamed("cut-off"))
                optional.push_back(index - 1);
        made = new ListView(session(), {qPrintable(fill("%1 report", kind().name)), kind().title,
                                        kind().columns, optional, false});
        m_stack->addWidget(made);
        connect(made, &ListView::chosen, this, [this, from = made] { trace(*from); });
    }
    m_stack->setCurrentWidget(made);
    return *made;
}

void ReportsPane::trace(const ListView& from) {
    const Row* chosen = from.currentRow();
    if (chosen == nullptr || kind().rowsAre == Link::Kind::None)
        return;
    Link link{kind().rowsAre, chosen->id};
    if (link.kind == Link::Kind::Account)
        link = {link.kind,
                0,
                {std::get<QString>(chosen->cells.at(0)), Currency::of(std::get<QString>(chosen->cells.at(1)))}};
    emit session().selected(link);
}

void ReportsPane::offerAccounts(const std::vector<Account>& accounts) {
    if (accounts.size() <= m_accounts.size())
        return;
    const QString chosen = m_account->currentText();
    QStringList names;
    for (const Account& account : accounts)
        names << printable(account.name) + " · " + account.currency.code();
    {
        const QSignalBlocker quiet(m_account);
        m_accounts = accounts;
        m_account->clear();
        m_account->addItems(names);
        m_account->setCurrentIndex(int(std::max<qsizetype>(0, names.indexOf(chosen))));
    }
    refresh();
}

void ReportsPane::refresh() {
    const ReportKind* wanted = &kind();
    const bool isStatement = wanted == &reportNamed("statement");
    m_caption->setText(wanted->purpose);
    m_account->setVisible(isStatement);
    m_net->setVisible(isStatement || wanted == &reportNamed("journal") ||
                      wanted == &reportNamed("roll-forward"));
    list();
    m_query.run(
        [wanted, isStatement, asked = request()](Store& store, const Progress& progress) {
            ShownReport shown;
            if (isStatement) {
                shown.accounts = store.accounts.all();
                std::ranges::sort(shown.accounts, std::less());
            }
            if (!isStatement || !asked.account.name.isEmpty()) {
                const Report report = makeReport(store, *wanted, asked, progress);
                shown.listing = report.listing;
                shown.totals = totalsOf(store, *wanted, report);
            }
            return shown;
        },
        [this, wanted](const ShownReport& shown) {
            if (wanted != &kind())
                return;
            m_totals->setText(shown.totals);
            list().showListing(
                shown.listing,
                emptyUnlessPast({Text::tr("Nothing to report"), Text::tr("Choose another period."), {}, {}}));
            offerAccounts(shown.accounts);
        });
}

void ReportsPane::offerExport() {
    using enum ExportFormat;
    const ReportKind* wanted = &kind();
    std::vector formats{Xlsx, Pdf, Csv};
    if (wanted == &reportNamed("journal"))
        formats.push_back(Hledger);
    const auto save = [wanted, asked = request(), moment = momentToExport(session())](
                          Store& store, ExportFormat format, const QString& path, const Progress& progress) {
        ReportRequest settled = asked;
        settled.moment = moment(store);
        exportReport(store, *wanted, settled, format, path, progress);
        return QString();
    };
    (new SaveDialog(this, session(),
                    {fill(Text::tr("Export: %1"), wanted->title),
                     Text::tr("It states the ledger, both times, the control totals and the chain head. The "
                              "same two times will always give the same figures."),
                     {wanted->name, m_period->fileNamePart()},
                     formats,
                     save}))
        ->open();
}

} // namespace hl::gui
