#include "gui/shell/help_window.h"

#include "gui/widgets/parts.h"

#include <QDialog>
#include <QDir>
#include <QListWidget>
#include <QTextBrowser>
#include <QTextTable>

namespace hl::gui {

namespace {

// Qt's Markdown comes with cramped tables and no room above headings.
void tidyPage(QTextDocument& page) {
    for (QTextFrame* frame : page.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setCellPadding(5);
            format.setCellSpacing(0);
            format.setBorderCollapse(true);
            format.setBorder(0);
            format.setTopMargin(8);
            format.setBottomMargin(8);
            table->setFormat(format);
            for (int index = 0; index < table->rows() * table->columns(); ++index) {
                QTextTableCell cell = table->cellAt(index / table->columns(), index % table->columns());
                QTextTableCellFormat ruled = cell.format().toTableCellFormat();
                ruled.setBottomBorder(1);
                ruled.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
                ruled.setBottomBorderBrush(theme::border());
                cell.setFormat(ruled);
            }
        }
    }
    for (QTextBlock block = page.begin().next(); block.isValid(); block = block.next()) {
        if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() > 0) {
            format.setTopMargin(20);
            QTextCursor(block).setBlockFormat(format);
        }
    }
}

} // namespace

void showManual(QWidget* parent) {
    auto* window = identified(new QDialog(parent), "manual");
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->setWindowTitle(Text::tr("Hookledger manual"));
    window->resize(1040, 660);
    auto* pages = identified(new QListWidget, "manualPages", Text::tr("Pages"));
    auto* browser = identified(new QTextBrowser, "manualText", Text::tr("Manual"));
    pages->setFixedWidth(theme::px(210));
    pages->setFrameShape(QFrame::NoFrame);
    pages->setSpacing(theme::px(4));
    browser->setFrameShape(QFrame::NoFrame);
    browser->setOpenExternalLinks(true);
    browser->document()->setDocumentMargin(20);
    // In reading order, and any other page after these.
    QStringList names{"window.md",    "month-end.md",    "developers.md", "probe.md",       "class.md",
                      "simulator.md", "command-line.md", "http.md",       "senders.md",     "mapping.md",
                      "import.md",    "deploying.md",    "guarantees.md", "performance.md", "file-format.md"};
    names << QDir(":/docs").entryList();
    names.removeDuplicates();
    for (const QString& name : names)
        if (QFile file(":/docs/" + name); file.open(QFile::ReadOnly))
            (new QListWidgetItem(asText(file.readLine().mid(2)).trimmed(), pages))
                ->setData(Qt::UserRole, QUrl("qrc:/docs/" + name));
    QObject::connect(browser, &QTextBrowser::sourceChanged, browser,
                     [browser] { tidyPage(*browser->document()); });
    QObject::connect(pages, &QListWidget::currentItemChanged, browser, [browser](const QListWidgetItem* item) {
        browser->setSource(item->data(Qt::UserRole).toUrl());
    });
    pages->setCurrentRow(0);
    window->setLayout(row({pages, rule(), {browser, 1}}, 0, 0));
    window->show();
}

} // namespace hl::gui
