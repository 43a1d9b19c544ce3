#include "domain/error.h"
#include "domain/text.h"
#include "files/writers.h"

#include <QPainter>
#include <QPdfWriter>
#include <numeric>
#include <span>

namespace hl {

namespace {
constexpr qint64 mostPrintedRows = 100'000;
constexpr int dotsPerInch = 300;
constexpr int cellGap = 44;
constexpr int rowPadding = 7;
constexpr int wrapping = Qt::TextWordWrap | Qt::AlignTop;

QFont printFont(double points, bool isBold = false) {
    QFont font;
    font.setPointSizeF(points);
    font.setBold(isBold);
    return font;
}

// A table on A4 pages. Text wraps and is never cut; if the figures do not fit, the type gets smaller.
class Printout {
public:
    Printout(QIODevice& out, const Document& document) : m_pdf(&out), m_document(&document) {
        for (const Column& column : document.columns)
            if (column.use != Column::Use::Detail)
                m_columns.push_back(column);
        m_lines.emplace_back();
        for (const Column& column : m_columns)
            m_lines.back() << column.title;
        m_pdf.setTitle(document.title);
        m_pdf.setCreator("Hookledger");
        m_pdf.setResolution(dotsPerInch);
        m_pdf.setPageLayout({QPageSize(QPageSize::A4),
                             m_columns.size() > 6 ? QPageLayout::Landscape : QPageLayout::Portrait,
                             QMarginsF(14, 13, 14, 11), QPageLayout::Millimeter});
    }

    void add(const Row& row) {
        QStringList& line = m_lines.emplace_back();
        for (size_t column = 0; column < row.cells.size(); ++column)
            if (m_document->columns[column].use != Column::Use::Detail)
                line << displayText(row.cells[column], m_document->zone);
    }

    void print(const Facts& facts) {
        if (!m_painter.begin(&m_pdf))
            throw Failure(Text::tr("Cannot start the PDF."));
        m_painter.setFont(printFont(16, true));
        m_painter.drawText(QRect(0, 0, m_pdf.width(), 100), Qt::AlignTop, m_document->title);
        m_top = 115;
        printFacts(facts);
        fitColumns();
        if (m_top + 250 > bottom())
            turnPage();
        printLine(0);
        for (size_t line = 1; line < m_lines.size(); ++line)
            printLine(line);
        printFooter(Text::tr("End of report"));
        m_painter.end();
    }

private:
    [[nodiscard]] int bottom() const { return m_pdf.height() - 70; }
    [[nodiscard]] static bool wraps(const Column& column) {
        return column.kind == Column::Kind::Prose || column.kind == Column::Kind::Name;
    }
    // Words are kept whole unless one is wider than its column.
    std::pair<int, int> heightAndFlags(const QString& text, int width) {
        const QRect needed = m_painter.boundingRect(QRect(0, 0, width, 1), wrapping, text);
        if (needed.width() <= width)
            return {needed.height(), wrapping};
        constexpr int anywhere = Qt::TextWrapAnywhere | Qt::AlignTop;
        return {m_painter.boundingRect(QRect(0, 0, width, 1), anywhere, text).height(), anywhere};
    }

    void printFacts(const Facts& facts) {
        constexpr int labelWidth = 400;
        for (const auto& [label, value] : std::span(facts).subspan(1)) {
            m_painter.setFont(printFont(8));
            const auto [height, flags] = heightAndFlags(printable(value), m_pdf.width() - labelWidth);
            if (m_top + height > bottom())
                turnPage();
            m_painter.setPen(QColor(0x5b, 0x64, 0x72));
            m_painter.drawText(QRect(0, m_top, labelWidth, height), Qt::AlignTop, label);
            m_painter.setPen(Qt::black);
            m_painter.drawText(QRect(labelWidth, m_top, m_pdf.width() - labelWidth, height), flags,
                               printable(value));
            m_top += height + 4;
        }
        m_top += 40;
    }

    void fitColumns() {
        const QFontMetrics metrics(printFont(m_points, true), &m_pdf);
        std::vector<qsizetype> longest(m_columns.size());
        m_widths.assign(m_columns.size(), 0);
        for (const QStringList& line : m_lines)
            for (size_t column = 0; column < m_columns.size(); ++column)
                if (const QString& text = line[qsizetype(column)]; text.size() + 2 >= longest[column]) {
                    longest[column] = std::max(longest[column], text.size());
                    m_widths[column] = std::max(m_widths[column], metrics.horizontalAdvance(text) + cellGap);
                }
        const auto spare = [&] { return m_pdf.width() - std::reduce(m_widths.begin(), m_widths.end()); };
        for (int most = m_pdf.width(); spare() < 0 && most > 380; most -= 10)
            for (size_t column = 0; column < m_columns.size(); ++column)
                m_widths[column] =
                    wraps(m_columns[column]) ? std::min(m_widths[column], most) : m_widths[column];
        if (spare() < 0 && m_points > 3) {
            m_points -= 0.5;
            fitColumns();
            return;
        }
        const int share = spare() / int(m_widths.size());
        for (int& width : m_widths)
            width += share;
    }

    void printLine(size_t index) {
        const QStringList& line = m_lines[index];
        m_painter.setFont(printFont(m_points, index == 0));
        int height = m_painter.fontMetrics().height();
        std::vector<int> flags;
        for (size_t column = 0; column < m_columns.size(); ++column) {
            const QString& text = line[qsizetype(column)];
            flags.push_back(Qt::TextDontClip | Qt::AlignTop |
                            (m_columns[column].isRightAligned() ? Qt::AlignRight : Qt::AlignLeft));
            if (wraps(m_columns[column]) &&
                m_painter.fontMetrics().horizontalAdvance(text) > m_widths[column] - cellGap) {
                const auto [needed, how] = heightAndFlags(text, m_widths[column] - cellGap);
                height = std::max(height, needed);
                flags.back() = how;
            }
        }
        if (m_top + height + (2 * rowPadding) > bottom()) {
            turnPage();
            if (index > 0)
                printLine(0);
            m_painter.setFont(printFont(m_points, index == 0));
        }
        if (index % 2 == 0)
            m_painter.fillRect(0, m_top, m_pdf.width(), height + (2 * rowPadding),
                               index == 0 ? QColor(0xdf, 0xe4, 0xec) : QColor(0xf4, 0xf6, 0xf9));
        for (int left = 0, column = 0; const int width : m_widths) {
            m_painter.drawText(QRect(left + (cellGap / 2), m_top + rowPadding, width - cellGap, height),
                               flags[size_t(column)], line[column]);
            left += width;
            ++column;
        }
        m_top += height + (2 * rowPadding);
    }

    void printFooter(const QString& note) {
        const QRect strip(0, bottom(), m_pdf.width(), 70);
        m_painter.setFont(printFont(7));
        m_painter.drawText(strip, Qt::AlignBottom | Qt::AlignLeft,
                           printable(m_document->title + " · " + m_document->facts.at(1).second));
        m_painter.drawText(strip, Qt::AlignBottom | Qt::AlignRight,
                           fill(Text::tr("%1 · page %2"), note, ++m_pages));
    }

    void turnPage() {
        printFooter(Text::tr("Continued"));
        m_pdf.newPage();
        m_top = 0;
    }

    QPdfWriter m_pdf;
    QPainter m_painter;
    const Document* m_document;
    std::vector<Column> m_columns;
    std::vector<QStringList> m_lines; // The titles first.
    std::vector<int> m_widths;
    double m_points = 8;
    int m_top = 0;
    int m_pages = 0;
};
} // namespace

Facts writePdf(QIODevice& out, const Document& document) {
    if (document.rowCount > mostPrintedRows)
        throw Refusal(
            fill(Text::tr("That is %1 rows, and a PDF takes at most %2. Choose a shorter period, CSV or XLSX."),
                 grouped(document.rowCount), grouped(mostPrintedRows)));
    Printout printout(out, document);
    Facts facts = document.read([&](const Row& row) { printout.add(row); });
    printout.print(facts);
    return facts;
}

} // namespace hl
