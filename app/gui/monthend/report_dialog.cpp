#include "gui/monthend/report_dialog.h"

#include "sim/sample.h"

#include <QFileDialog>
#include <QFileInfo>
#include <QGridLayout>

namespace hl::gui {

ReportDialog::ReportDialog(QWidget* parent, Session& session, Chosen chosen)
    : FormDialog(parent, Text::tr("Choose a provider's report"),
                 Text::tr("Stripe's balance history or itemized report, or any CSV with an id, an amount, a "
                          "currency and a date."),
                 Text::tr("Compare")),
      m_session(&session), m_chosen(std::move(chosen)) {
    const auto browse = [this] {
        if (const QString path = QFileDialog::getOpenFileName(this, windowTitle()); !path.isEmpty())
            m_path->setText(path);
    };
    for (const Source& source : session.setup().sources)
        m_source->addItem(source.name);
    auto* grid = new QGridLayout;
    grid->setSpacing(8);
    const std::array titles{Text::tr("Id"),          Text::tr("Amount"),         Text::tr("Currency"),
                            Text::tr("Date"),        Text::tr("Type"),           Text::tr("Fee"),
                            Text::tr("Movement id"), Text::tr("Refunded charge")};
    for (int place = 0; const QString& title : titles) {
        QComboBox* box = m_columns.emplace_back(
            choice(qPrintable(fill("%1Column", ProviderReport::roles.at(size_t(place)))), title, {}));
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        grid->addLayout(column({muted(title), box}, 0, 2), place / 4, place % 4);
        grid->setColumnStretch(place++ % 4, 1);
        connect(box, &QComboBox::currentIndexChanged, this, &ReportDialog::preview);
    }
    setMinimumWidth(theme::px(760));
    resize(theme::px(800), theme::px(580));
    form().addRow(Text::tr("Report"), row({{m_path, 1}, button("browse", Text::tr("Browse…"), browse)}));
    form().addRow(Text::tr("Source"), m_source);
    form().addRow(Text::tr("Columns"), grid);
    form().addRow(Text::tr("Times"), m_times.layout(this, [this] { preview(); }));
    form().addRow(column({{m_preview, 1}, m_banner}));
    m_preview->setPlaceholderText(Text::tr("The first rows appear here, as they will be read."));

    connect(m_path, &QLineEdit::textChanged, this, &ReportDialog::offerColumns);
    connect(m_source, &QComboBox::currentIndexChanged, this, &ReportDialog::preview);
    m_banner->follow(m_reading, Text::tr("Reading"), [this] { showError({}); });
    for (Query* query : {&m_columnNames, &m_reading})
        connect(query, &Query::failed, this, [this](const QString& message) {
            m_preview->setPlainText(inFormWords(message));
            showError({});
        });
    if (session.setup().purpose == "sample" && QFileInfo::exists(sampleReportOf(session.path())))
        m_path->setText(sampleReportOf(session.path()));
}

FileHints ReportDialog::hints() const {
    FileHints made{{}, m_times.reader()};
    for (size_t role = 0; role < m_columns.size(); ++role)
        if (const QComboBox* box = m_columns[role]; box->count() > 0)
            made.columns[ProviderReport::roles.at(role)] =
                box->currentIndex() > 0 ? box->currentText() : QString();
    return made;
}

void ReportDialog::offerColumns() {
    m_columnNames.run([path = m_path->text().trimmed()](const Progress&) { return reportColumnsOf(path, {}); },
                      [this](const ReportColumns& columns) {
                          for (qsizetype role = 0; QComboBox * box : m_columns) {
                              const QSignalBlocker quiet(box);
                              const QString usual = columns.byRole.value(role++);
                              box->clear();
                              box->addItems(QStringList(Text::tr("None")) + columns.all);
                              box->setCurrentIndex(usual.isEmpty() ? 0 : int(columns.all.indexOf(usual)) + 1);
                          }
                          preview();
                      });
}

void ReportDialog::read(const std::function<void(const std::shared_ptr<const ProviderReport>&)>& done) {
    if (m_path->text().trimmed().isEmpty() || m_source->currentIndex() < 0)
        throw BadInput(Text::tr("Choose a file, and the source that it is from."));
    m_reading.run(
        [path = m_path->text().trimmed(),
         source = m_session->setup().sources.at(size_t(m_source->currentIndex())), given = hints(),
         zone = m_session->zone()](const Progress& progress) {
            return std::make_shared<const ProviderReport>(
                readProviderReport(path, source, given, zone, progress));
        },
        done);
}

void ReportDialog::preview() {
    try {
        read([this](const std::shared_ptr<const ProviderReport>& report) {
            QStringList lines{fill(Text::tr("%1 rows, %2 to %3 (%4)\n"), grouped(std::ssize(report->rows)),
                                   report->zone.formatDay(report->period.first),
                                   report->zone.formatDay(report->period.second), report->zone.name())};
            for (const ReportRow& each :
                 std::span(report->rows).first(std::min<size_t>(20, report->rows.size())))
                lines << printable(
                    fill(Text::tr("%1  %2  fee %3  %4 %5"), report->zone.format(each.at, "dd MMM yyyy HH:mm"),
                         each.gross.withCode().rightJustified(15), each.fee.display().rightJustified(6),
                         each.category, each.movement.isEmpty() ? each.id : each.movement));
            m_preview->setPlainText(lines.join(u'\n'));
        });
    } catch (const BadInput& error) {
        m_preview->setPlainText(error.message());
    }
}

void ReportDialog::submit() {
    read([this](const std::shared_ptr<const ProviderReport>& report) {
        m_chosen(m_session->setup().sources.at(size_t(m_source->currentIndex())), report);
        finish({});
    });
}

} // namespace hl::gui
