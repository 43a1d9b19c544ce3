#include "gui/reports/save_dialog.h"

#include "ledger/closing.h"

#include <QDir>
#include <QFileDialog>
#include <QFileInfo>
#include <QRegularExpression>
#include <QSettings>

namespace hl::gui {

std::function<Moment(Store&)> momentToExport(const Session& session) {
    return [view = session.view(), mayWrite = !session.isReadOnly()](Store& store) {
        if (!view.isLive && !view.moment.isProvisional)
            return view.moment;
        return settledMoment(store, view.isLive ? KnownAt() : view.moment.knownAt, mayWrite);
    };
}

SaveDialog::SaveDialog(QWidget* parent, Session& session, Task task)
    : FormDialog(parent, task.title, task.explanation, Text::tr("Save")), m_session(&session),
      m_task(std::move(task)), m_saving(session.readers()) {
    const std::array names{Text::tr("CSV, with its facts in a text file beside it"),
                           Text::tr("Excel workbook (XLSX)"), Text::tr("PDF"),
                           Text::tr("Journal for hledger and ledger"), Text::tr("Evidence pack (a folder)")};
    for (const ExportFormat each : m_task.formats)
        m_format->addItem(names.at(size_t(each)));
    m_format->setParent(this);
    m_format->setVisible(m_task.formats.size() > 1);
    if (m_task.formats.size() > 1)
        form().addRow(Text::tr("Format"), m_format);

    const auto browse = [this] {
        if (const QString path = QFileDialog::getSaveFileName(this, windowTitle(), m_path->text());
            !path.isEmpty())
            m_path->setText(m_mayReplace = path);
    };
    form().addRow(Text::tr("Save as"), row({{m_path, 1}, button("browse", Text::tr("Browse…"), browse)}));
    form().addRow(m_banner);
    setMinimumWidth(theme::px(680));

    m_task.nameParts.prepend(QFileInfo(session.path()).completeBaseName());
    m_task.nameParts.removeAll({});
    const QDir folder(QSettings().value("exportFolder", QDir::homePath()).toString());
    m_path->setText(folder.filePath(m_task.nameParts.join(u' ') + suffix()));
    connect(m_format, &QComboBox::currentIndexChanged, this, [this] {
        m_path->setText(m_path->text().remove(QRegularExpression(R"(\.(csv|xlsx|pdf|journal)$)")) + suffix());
    });
    m_banner->follow(m_saving, Text::tr("Saving"),
                     [this] { showError(Text::tr("Stopped. Nothing was saved.")); });
    connect(&m_saving, &Query::failed, this, &SaveDialog::showError);
}

ExportFormat SaveDialog::format() const {
    return m_task.formats.empty() ? ExportFormat() : m_task.formats.at(size_t(m_format->currentIndex()));
}

QString SaveDialog::suffix() const {
    return m_task.formats.empty() ? ".ledger"
                                  : std::array{".csv", ".xlsx", ".pdf", ".journal", ""}.at(size_t(format()));
}

void SaveDialog::submit() {
    const QString path = m_path->text().trimmed();
    if (path.isEmpty())
        throw BadInput(Text::tr("Say where to save it."));
    const bool couldReplace =
        !m_task.formats.empty() && format() != ExportFormat::Evidence && QFileInfo(path).isFile();
    if (couldReplace && std::exchange(m_mayReplace, path) != path)
        throw Refusal(fill(Text::tr("%1 exists. Press Save again to replace it."), QFileInfo(path).fileName()));
    m_saving.run([save = m_task.save, chosen = format(),
                  path](Store& store, const Progress& progress) { return save(store, chosen, path, progress); },
                 [this, path](const QString& more) {
                     QSettings().setValue("exportFolder", QFileInfo(path).absolutePath());
                     emit m_session->notice(more.isEmpty() ? Tone::Good : Tone::Waiting,
                                            fill(Text::tr("Saved %1. %2"), path, more).trimmed());
                     finish({});
                 });
}

} // namespace hl::gui
