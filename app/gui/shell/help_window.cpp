#include "gui/shell/help_window.h"

#include "gui/widgets/parts.h"

#include <QDialog>
#include <QDir>
#include <QListWidget>
#include <QTextBrowser>

namespace hl::gui {

void showManual(QWidget* parent) {
    auto* window = identified(new QDialog(parent), "manual");
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->setWindowTitle(Text::tr("Hookledger manual"));
    window->resize(1040, 660);
    auto* pages = identified(new QListWidget, "manualPages", Text::tr("Pages"));
    auto* browser = identified(new QTextBrowser, "manualText", Text::tr("Manual"));
    pages->setFixedWidth(theme::px(210));
    pages->setFrameShape(QFrame::NoFrame);
    browser->setFrameShape(QFrame::NoFrame);
    browser->setOpenExternalLinks(true);
    browser->document()->setDocumentMargin(20);
    for (const QFileInfo& page : QDir(":/docs").entryInfoList()) {
        QFile file(page.filePath());
        if (file.open(QFile::ReadOnly))
            (new QListWidgetItem(asText(file.readLine().mid(2)).trimmed(), pages))
                ->setData(Qt::UserRole, QUrl("qrc" + page.filePath()));
    }
    QObject::connect(pages, &QListWidget::currentItemChanged, browser, [browser](const QListWidgetItem* item) {
        browser->setSource(item->data(Qt::UserRole).toUrl());
    });
    for (int page = 0; page < pages->count(); ++page)
        if (pages->item(page)->data(Qt::UserRole).toUrl().fileName() == "window.md")
            pages->setCurrentRow(page);
    window->setLayout(row({pages, rule(), {browser, 1}}, 0, 0));
    window->show();
}

} // namespace hl::gui
