#include "gui/sources/import_dialog.h"

#include "senders/sender.h"

#include <QFileDialog>
#include <QRegularExpression>

namespace hl::gui {

namespace {

QString describeRecord(const LogRecord& record, const Source& source, const Zone& zone) {
    QString what = record.error;
    try {
        if (what.isEmpty()) {
            const Reading reading = senderOf(source.kind).read(source, record.request, systemNow());
            what = asText(reading.key) + ": " +
                   (reading.heldBecause.isEmpty() ? reading.gist() : reading.heldBecause);
        }
    } catch (const Error& error) {
        what = error.message();
    }
    const QString time = record.receivedAt
                             ? record.timeAsLogged + " → " + zone.formatWithZone(*record.receivedAt) + "\n    "
                             : "";
    return fill(Text::tr("Line %1: %2%3"), record.line, time, shortened(what, 300));
}

} // namespace

ImportDialog::ImportDialog(QWidget* parent, Session& session, const Source& source)
    : FormDialog(
          parent, fill(Text::tr("Import into %1"), source.name),
          Text::tr("Importing a file again adds nothing. A provider's own export shows when things happened, "
                   "not when they were known."),
          Text::tr("Import")),
      m_session(&session), m_source(source) {
    const auto browse = [this] {
        if (const QString path = QFileDialog::getOpenFileName(this, windowTitle()); !path.isEmpty())
            m_path->setText(path);
    };
    setMinimumWidth(theme::px(760));
    resize(theme::px(800), theme::px(560));
    form().addRow(Text::tr("File"), row({{m_path, 1}, button("browse", Text::tr("Browse…"), browse)}));
    form().addRow(Text::tr("Columns"), row({muted(Text::tr("Time")),
                                            {m_columns[0], 1},
                                            muted(Text::tr("Headers")),
                                            {m_columns[1], 1},
                                            muted(Text::tr("Body")),
                                            {m_columns[2], 1}}));
    form().addRow(Text::tr("Times"), m_times.layout(this, [this] { preview(); }));
    form().addRow(Text::tr("Record"), m_mode);
    form().addRow(QString(" "), m_publish);
    form().addRow(column({{m_preview, 1}, m_banner}));
    m_preview->setPlaceholderText(Text::tr("The first records appear here, as they will be read."));

    connect(m_path, &QLineEdit::textChanged, this, &ImportDialog::offerColumns);

    for (QComboBox* box : m_columns) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        connect(box, &QComboBox::currentIndexChanged, this, &ImportDialog::preview);
    }
    for (Query* query : {&m_columnNames, &m_previewing})
        connect(query, &Query::failed, this,
                [this](const QString& message) { m_preview->setPlainText(inFormWords(message)); });
    m_banner->follow(m_importing, Text::tr("Importing"), [this] {
        showError(Text::tr("Stopped. What was booked stays, and importing again carries on from there."));
    });
    connect(&m_importing, &Query::failed, this, [this](const QString& message) {
        m_banner->say(Tone::Quiet, {});
        showError(inFormWords(message));
    });
    for (QComboBox* box : m_columns)
        box->addItem(Text::tr("Usual name"));
}

ImportPlan ImportDialog::plan() const {
    ImportPlan made{m_path->text().trimmed(),
                    m_source.name,
                    ImportMode(m_mode->currentIndex()),
                    {},
                    m_publish->isChecked()};
    if (made.input.isEmpty())
        throw BadInput(Text::tr("Choose a file."));
    for (size_t role = 0; role < m_columns.size(); ++role)
        if (m_columns.at(role)->currentIndex() > 0)
            made.format.columns[logRoles.at(role)] = m_columns.at(role)->currentText();
    made.format.times = m_times.reader();
    return made;
}

void ImportDialog::offerColumns() {
    m_columnNames.run([path = m_path->text().trimmed()](const Progress&) { return columnsOf(path); },
                      [this](const QStringList& names) {
                          for (QComboBox* box : m_columns) {
                              box->clear();
                              box->addItems(QStringList(Text::tr("Usual name")) + names);
                          }
                          preview();
                      });
}

void ImportDialog::preview() {
    try {
        m_previewing.run(
            [chosen = plan(), source = m_source, zone = m_session->zone()](const Progress& progress) {
                QStringList lines;
                forEachLogRecord(
                    chosen.input, chosen.format,
                    [&](const LogRecord& record) {
                        return (lines << describeRecord(record, source, zone)).size() < 20;
                    },
                    progress);
                return lines.isEmpty() ? Text::tr("The file has no records.") : lines.join(u'\n');
            },
            [this](const QString& text) { m_preview->setPlainText(text); });
    } catch (const BadInput& error) {
        m_previewing.cancel();
        m_preview->setPlainText(error.message());
    }
}

void ImportDialog::submit() {
    m_importing.run(
        [chosen = plan(), ledger = m_session->path()](const Progress& progress) {
            QStringList rejections;
            const ImportResult result = importFile(
                ledger, chosen,
                [&](const QString& rejection) {
                    if (rejections.size() < 1000)
                        rejections << rejection;
                },
                progress);
            return std::pair(result, rejections);
        },
        [this](const std::pair<ImportResult, QStringList>& outcome) {
            const auto& [result, rejections] = outcome;
            m_session->refresh();
            emit m_session->notice(rejections.isEmpty() ? Tone::Good : Tone::Caution, result.summary());
            m_preview->setPlainText(rejections.join(u'\n'));
            finish(rejections.isEmpty() ? QString() : result.summary());
        });
}

} // namespace hl::gui
