#include "gui/shell/new_ledger_dialog.h"

#include "ledger/setup.h"

#include <QCompleter>
#include <QFileDialog>
#include <QStandardPaths>

namespace hl::gui {

NewLedgerDialog::NewLedgerDialog(QWidget* parent, Readers& readers, std::function<void(const QString&)> created)
    : FormDialog(
          parent, Text::tr("New ledger"),
          Text::tr(
              "One file holds everything. The time zone says when its days end, and cannot be changed later."),
          Text::tr("Create ledger")),
      m_query(readers), m_created(std::move(created)), m_source(addLedgerRows(), {}) {
    connect(&m_query, &Query::failed, this, &NewLedgerDialog::showError);
}

QFormLayout& NewLedgerDialog::addLedgerRows() {
    QDir folder(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation));
    if (!folder.exists())
        folder = QDir::home();
    for (int number = 1; m_path->text().isEmpty() || QFileInfo::exists(m_path->text()); ++number)
        m_path->setText(folder.filePath(number == 1 ? "shop.ledger" : fill("shop-%1.ledger", number)));
    QStringList zones;
    for (const QByteArray& id : QTimeZone::availableTimeZoneIds())
        zones << asText(id);
    m_zone->setText(Zone::ofMachine().name());
    m_zone->setCompleter(new QCompleter(zones, m_zone));
    m_zone->completer()->setCaseSensitivity(Qt::CaseInsensitive);
    m_zone->completer()->setFilterMode(Qt::MatchContains);
    const auto browse = [this] {
        const QString path =
            QFileDialog::getSaveFileName(this, windowTitle(), m_path->text(), Text::tr("Ledgers (*.ledger)"),
                                         nullptr, QFileDialog::DontConfirmOverwrite);
        if (!path.isEmpty())
            m_path->setText(path);
    };
    form().addRow(Text::tr("File"), row({{m_path, 1}, button("browse", Text::tr("Browse…"), browse)}));
    form().addRow(Text::tr("Time zone"), m_zone);
    return form();
}

void NewLedgerDialog::submit() {
    m_query.run(
        [path = m_path->text().trimmed(), zone = Zone(m_zone->text().trimmed()), source = m_source.source(),
         secrets = m_source.secrets()](const Progress&) {
            createLedger(path, zone, {}, [&](Transaction& transaction) { addSource(transaction, source); });
            if (Store store(path, Access::Read); secrets)
                saveSecrets(localName(store), source.name, *secrets);
            return path;
        },
        [this](const QString& path) {
            accept();
            m_created(path);
        });
}

} // namespace hl::gui
