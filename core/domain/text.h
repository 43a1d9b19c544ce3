#pragma once

#include <QCoreApplication>
#include <QString>

#include <concepts>

namespace hl {

// The one translation context. Text that is stored or sent over HTTP is not translated.
struct Text {
    Q_DECLARE_TR_FUNCTIONS(hl::Text)
};

inline QString asText(const QString& text) {
    return text;
}
inline QString asText(const QByteArray& utf8) {
    return QString::fromUtf8(utf8);
}
inline QString asText(const char* utf8) {
    return QString::fromUtf8(utf8);
}
inline QString asText(std::integral auto number) {
    return QString::number(number);
}

// Fills %1, %2… in one pass, so that a "%2" inside a sender's text stays as it is.
template <class... Values>
QString fill(const QString& pattern, const Values&... values) {
    return pattern.arg(asText(values)...);
}

// One line with control and direction characters spelled out, safe for a terminal or a table cell.
QString printable(const QString& text);

// At most `length` characters, ending in an ellipsis if any were cut.
QString shortened(const QString& text, qsizetype length = 60);

// One word for a shell, whatever the bytes. Control characters are spelled out.
QString shellQuoted(const QByteArray& bytes);

// 1234567 as "1,234,567".
QString grouped(qint64 number);

} // namespace hl
