#include "gui/monthend/reconcile_pages.h"

#include "gui/monthend/book_dialog.h"
#include "gui/monthend/report_dialog.h"
#include "gui/reports/save_dialog.h"
#include "gui/widgets/pane.h"
#include "reconcile/findings_report.h"

namespace hl::gui {

namespace {
constexpr int statesShown = 5;

std::vector<Badge> findingBadges() {
    std::vector<Badge> badges;
    for (int state = 0; state < statesShown; ++state)
        badges.push_back(findingBadge(Finding::State(state)));
    return badges;
}
} // namespace

ReconcilePages::ReconcilePages(Session& session, QWidget* owner)
    : QObject(owner), m_session(&session), m_owner(owner),
      m_tiles(new CountTiles(Text::tr("All"), findingBadges(), [this] { showFindings(); })),
      m_findings(new ListView(
          session,
          {"findings", Text::tr("The report beside the books"), findingColumns(), {9, 3, 6, 2}, false})),
      m_gap(new ListView(session, {"gap", Text::tr("The gap, explained"), gapColumns(), {}, false})),
      m_tie(new ListView(session, {"tieOut", Text::tr("Tie-out"), tieOutColumns(), {}, false})),
      m_export(button("exportReconciliation", Text::tr("Export…"), [this] { offerExport(); })),
      m_query(session.readers()) {
    m_banner->follow(m_query, Text::tr("Comparing"));
    connect(&m_query, &Query::failed, this,
            [this](const QString& message) { m_banner->say(Tone::Bad, message); });
    connect(m_findings, &ListView::chosen, this, [&session](qint64 entry) {
        emit session.selected(entry != 0 ? Link{Link::Kind::Entry, entry} : Link());
    });
    for (QLineEdit* each : {m_opening, m_closing})
        connect(each, &QLineEdit::editingFinished, this, &ReconcilePages::readBalances);
}

QPushButton* ReconcilePages::bookButton() {
    return m_book.emplace_back(primary(button("bookFromReport", Text::tr("Book…"), [this] {
        (new BookDialog(m_owner, *m_session, m_comparison->reconciliation, m_stated, m_comparison->offers))
            ->open();
    })));
}

QWidget* ReconcilePages::findingsPage() {
    QBoxLayout* top = row({{m_about, 1},
                           button("chooseReport", Text::tr("Choose a report…"), [this] { chooseReport(); }),
                           m_export,
                           bookButton()});
    return holding(column({padded(column({top, m_tiles}), 16, 8, 8), m_banner, {m_findings, 1}}, 0, 0));
}

QWidget* ReconcilePages::tieOutPage() {
    m_reportTitle->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QBoxLayout* typed = row({muted(Text::tr("Provider's closing balance")),
                             {m_closing, 3},
                             muted(Text::tr("and opening")),
                             {m_opening, 2},
                             bookButton()});
    return holding(column({padded(column({typed, row({{m_verdict, 1}, m_reportTitle})}), 16, 8, 4),
                           {remembered("tieOutAndGap", Qt::Horizontal, m_tie, m_gap, {660, 420}), 1}},
                          0, 0));
}

ListView::EmptyState ReconcilePages::noReportYet() {
    return {Text::tr("No report chosen"),
            Text::tr("Only the provider's own record can reveal a webhook that never came."),
            Text::tr("Choose a report…"), [this] { chooseReport(); }};
}

void ReconcilePages::chooseReport() {
    (new ReportDialog(m_owner, *m_session,
                      [this](const Source& source, const std::shared_ptr<const ProviderReport>& report) {
                          m_source = source;
                          m_report = report;
                          m_recorded = {};
                          m_reportTitle->setText(printable(shortened(report->title, 100)));
                          m_stated = {};
                          m_opening->clear();
                          m_closing->clear();
                          refresh();
                      }))
        ->open();
}

void ReconcilePages::readBalances() {
    try {
        if (m_report)
            m_stated = {ProviderBalances::parse(m_opening->text(), *m_report),
                        ProviderBalances::parse(m_closing->text(), *m_report)};
        refresh();
    } catch (const BadInput& error) {
        m_verdict->setText(error.message());
        m_verdict->setTone(Tone::Bad);
    }
}

void ReconcilePages::refresh() {
    if (!m_report) {
        adopt(nullptr);
        return;
    }
    m_query.run(
        [source = m_source, report = m_report, stated = m_stated, person = lastPerson(),
         moment = m_session->view().moment](Store& store, const Progress& progress) {
            Comparison made{reconcile(store, source, report, moment, progress)};
            made.gap = gapTable(made.reconciliation);
            made.tie = tieOut(made.reconciliation, stated);
            made.record = recordOf(made.reconciliation, stated, person);
            made.offers = describeOffers(offersFor(made.reconciliation, stated));
            return std::make_shared<const Comparison>(std::move(made));
        },
        [this](const std::shared_ptr<const Comparison>& comparison) { adopt(comparison); });
}

void ReconcilePages::adopt(const std::shared_ptr<const Comparison>& comparison) {
    m_comparison = comparison;
    const bool mayWrite = comparison && m_session->view().isLive && !m_session->isReadOnly();
    for (QWidget* each : std::initializer_list<QWidget*>{m_tiles, m_export, m_verdict})
        each->setVisible(comparison != nullptr);
    for (QPushButton* each : m_book)
        each->setEnabled(mayWrite && !comparison->offers.join(QString()).isEmpty());
    m_gap->showListing(Listing::of(comparison ? comparison->gap.rows : std::vector<Row>()), {});
    m_tie->showListing(Listing::of(comparison ? comparison->tie.table.rows : std::vector<Row>()),
                       noReportYet());
    showFindings();
    if (!comparison)
        return;

    const Reconciliation& result = comparison->reconciliation;
    m_about->setText(printable(describeReconciliation(result)));
    std::vector<qint64> counts;
    for (int state = 0; state < statesShown; ++state)
        counts.push_back(result.count(Finding::State(state)));
    m_tiles->setCounts(counts);
    m_verdict->setText(comparison->tie.verdict);
    m_verdict->setTone(comparison->tie.agrees ? Tone::Good : Tone::Caution);
    if (mayWrite && std::exchange(m_recorded, comparison->record) != comparison->record)
        m_session->engine().write([record = comparison->record](Transaction& transaction) {
            appendReconciliation(transaction, record);
        });
}

void ReconcilePages::showFindings() {
    if (!m_comparison) {
        m_findings->showListing(Listing::of({}), noReportYet());
        return;
    }
    m_findings->load(
        [comparison = m_comparison, chosen = m_tiles->chosen()](Store&, const Progress&) {
            std::vector<qint64> numbers;
            for (qint64 number = 0; const Finding& finding : comparison->reconciliation.findings)
                if (++number; int(finding.state) < statesShown &&
                              chosen.value_or(int(finding.state)) == int(finding.state))
                    numbers.push_back(number);
            return Listing::of(
                IdList(std::move(numbers)), [](Store&, Listing::Ids some) { return some; },
                [comparison](qint64 number) {
                    return findingRow(comparison->reconciliation.findings.at(size_t(number - 1)));
                });
        },
        {Text::tr("None of these"), {}, Text::tr("Show all"), [this] { m_tiles->chooseAll(); }});
}

void ReconcilePages::offerExport() {
    using enum ExportFormat;
    const auto save = [source = m_source, report = m_report, stated = m_stated,
                       moment = momentToExport(*m_session)](Store& store, ExportFormat format,
                                                            const QString& path, const Progress& progress) {
        const Reconciliation result = reconcile(store, source, report, moment(store), progress);
        exportDocument(reconciliationDocument(store, result, stated), format, path);
        return QString();
    };
    (new SaveDialog(
         m_owner, *m_session,
         {Text::tr("Export the reconciliation"),
          Text::tr("Every row, with the gap and the tie-out."),
          {"reconciliation", m_source.name, m_report->zone.format(m_report->period.second, "yyyy-MM-dd")},
          {Xlsx, Pdf, Csv},
          save}))
        ->open();
}

} // namespace hl::gui
