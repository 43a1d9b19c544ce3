#include "domain/error.h"
#include "domain/text.h"
#include "files/writers.h"

#include <QRegularExpression>
#include <QTemporaryDir>
#include <xlsxwriter.h>

namespace hl {

namespace {
class Workbook {
public:
    explicit Workbook(const Document& document)
        : m_document(&document), m_scratchPath(QFile::encodeName(m_scratch.path())) {
        lxw_workbook_options options{
            .constant_memory = LXW_TRUE, .tmpdir = m_scratchPath.data(), .use_zip64 = LXW_FALSE};
        m_book.reset(m_scratch.isValid() ? workbook_new_opt(QFile::encodeName(path()).constData(), &options)
                                         : nullptr);
        if (!m_book)
            throw Failure(fill(Text::tr("Cannot make a temporary folder: %1."), m_scratch.errorString()));
        m_text = numberFormat("@");
        m_time = numberFormat("yyyy-mm-dd hh:mm:ss");
        m_whole = numberFormat("0");
        startSheet();
    }

    void add(const Row& row) {
        if (m_row == LXW_ROW_MAX - 1)
            startSheet();
        ++m_row;
        for (lxw_col_t column = 0; const Cell& cell : row.cells)
            check(write(column++, cell));
    }

    void finish(const Facts& facts, QIODevice& out) {
        addFilter();
        m_sheet = workbook_add_worksheet(m_book.get(), "About");
        worksheet_set_column(m_sheet, 0, 0, 24, headingFormat(false));
        worksheet_set_column(m_sheet, 1, 1, 100, nullptr);
        worksheet_set_landscape(m_sheet);
        worksheet_fit_to_pages(m_sheet, 1, 0);
        for (m_row = 0; const auto& [label, value] : facts) {
            check(writeText(0, label, nullptr));
            check(writeText(1, value, m_text));
            ++m_row;
        }
        check(workbook_close(m_book.release()));
        QFile made(path());
        if (!made.open(QFile::ReadOnly))
            check(LXW_ERROR_READING_TMPFILE);
        for (QByteArray piece; !(piece = made.read(1 << 20)).isEmpty();)
            out.write(piece);
    }

private:
    [[nodiscard]] QString path() const { return m_scratch.filePath("book.xlsx"); }

    static void check(lxw_error error) {
        if (error != LXW_NO_ERROR)
            throw Failure(fill(Text::tr("Cannot make the spreadsheet: %1"), lxw_strerror(error)));
    }

    lxw_format* numberFormat(const QByteArray& pattern) {
        lxw_format* format = workbook_add_format(m_book.get());
        format_set_num_format(format, pattern.constData());
        format_set_align(format, pattern == "@" ? LXW_ALIGN_LEFT : LXW_ALIGN_RIGHT);
        format_set_indent(format, pattern == "@" ? 1 : 0);
        return format;
    }

    lxw_format* headingFormat(bool isRightAligned) {
        lxw_format* format = numberFormat(isRightAligned ? "General" : "@");
        format_set_bold(format);
        format_set_bg_color(format, 0xeef1f6);
        return format;
    }

    void addFilter() {
        if (m_sheet != nullptr)
            worksheet_autofilter(m_sheet, 0, 0, m_row, lxw_col_t(m_document->columns.size() - 1));
    }

    void startSheet() {
        constexpr std::array widths{44, 12, 28, 10, 17, 20, 16}; // In the order of Column::Kind.
        addFilter();
        const QString name =
            ++m_sheets == 1 ? m_document->title.left(26) : fill("%1 %2", m_document->title.left(26), m_sheets);
        m_sheet = workbook_add_worksheet(m_book.get(), name.toUtf8().constData());
        if (m_sheet == nullptr)
            check(LXW_ERROR_CREATING_TMPFILE);
        m_row = 0;
        worksheet_freeze_panes(m_sheet, 1, 0);
        worksheet_set_landscape(m_sheet);
        worksheet_fit_to_pages(m_sheet, 1, 0);
        worksheet_repeat_rows(m_sheet, 0, 0);
        for (lxw_col_t index = 0; const Column& column : m_document->columns) {
            worksheet_set_column(m_sheet, index, index,
                                 std::max(widths.at(size_t(column.kind)), int(column.title.size()) + 5),
                                 nullptr);
            check(writeText(index++, column.title,
                            headingFormat(column.isRightAligned() || column.kind == Column::Kind::Time)));
        }
    }

    lxw_error writeText(lxw_col_t column, const QString& text, lxw_format* format) {
        static const QRegularExpression readAsEscape("_(?=x[0-9A-Fa-f]{4}_)");
        const QString safe = shortened(printable(text).replace(readAsEscape, "_x005F_"), 16'000)
                                 .replace(QChar(0xfffe), u'\ufffd')
                                 .replace(QChar(0xffff), u'\ufffd');
        return worksheet_write_string(m_sheet, m_row, column, safe.toUtf8().constData(), format);
    }

    // A spreadsheet's numbers hold 15 digits exactly. A longer amount goes in as text, so that none is rounded.
    lxw_error writeAmount(lxw_col_t column, Money amount) {
        if (qAbs(amount.minor) >= 1'000'000'000'000'000)
            return writeText(column, amount.plain(), m_text);
        const int digits = amount.currency.digits();
        lxw_format*& format = m_amounts[digits];
        if (format == nullptr)
            format = numberFormat("#,##0" + (digits > 0 ? '.' + QByteArray(digits, '0') : QByteArray()));
        return worksheet_write_number(m_sheet, m_row, column, amount.plain().toDouble(), format);
    }

    lxw_error write(lxw_col_t column, const Cell& cell) {
        if (const auto* amount = std::get_if<Money>(&cell))
            return writeAmount(column, *amount);
        if (const auto* number = std::get_if<qint64>(&cell))
            return worksheet_write_number(m_sheet, m_row, column, double(*number), m_whole);
        if (const auto* at = std::get_if<Instant>(&cell))
            return worksheet_write_unixtime(m_sheet, m_row, column,
                                            toSeconds(*at + m_document->zone.offset(*at)), m_time);
        const auto* text = std::get_if<QString>(&cell);
        const QString words = text != nullptr ? *text : displayText(cell, m_document->zone);
        return words.isEmpty() ? LXW_NO_ERROR : writeText(column, words, m_text);
    }

    const Document* m_document;
    QTemporaryDir m_scratch;
    QByteArray m_scratchPath;
    std::unique_ptr<lxw_workbook, decltype(&workbook_close)> m_book{nullptr, workbook_close};
    lxw_worksheet* m_sheet = nullptr;
    int m_sheets = 0;
    lxw_row_t m_row = 0;
    lxw_format* m_text = nullptr;
    lxw_format* m_time = nullptr;
    lxw_format* m_whole = nullptr;
    std::map<int, lxw_format*> m_amounts;
};
} // namespace

Facts writeXlsx(QIODevice& out, const Document& document) {
    Workbook book(document);
    Facts facts = document.read([&](const Row& row) { book.add(row); });
    book.finish(facts, out);
    return facts;
}

} // namespace hl
