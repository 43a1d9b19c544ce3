#include "domain/text.h"

#include <QLocale>

namespace hl {

QString printable(const QString& text) {
    if (std::ranges::all_of(text, [](QChar c) { return c >= u' ' && c <= u'~'; }))
        return text;
    QString shown;
    shown.reserve(text.size());
    for (const QChar c : text) {
        const char16_t code = c.unicode();
        const bool breaksOrReorders = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
        if (c.category() == QChar::Other_Control || breaksOrReorders)
            shown += "\\u" + QString::number(code, 16).rightJustified(4, u'0');
        else
            shown += c;
    }
    return shown;
}

QString shortened(const QString& text, qsizetype length) {
    if (text.size() <= length)
        return text;
    const bool splitsPair = text[length - 2].isHighSurrogate();
    return text.left(length - (splitsPair ? 2 : 1)) + u'…';
}

QString shellQuoted(const QByteArray& bytes) {
    const QString text = asText(bytes);
    if (bytes.isValidUtf8() && printable(text) == text && text.toUtf8() == bytes)
        return u'\'' + QString(text).replace("'", "'\\''") + u'\'';
    QString escaped;
    for (const char c : bytes)
        escaped += c >= ' ' && c < 0x7f && c != '\'' && c != '\\' && c != '!'
                       ? QString(QChar::fromLatin1(c))
                       : "\\x" + asText(QByteArray(1, c).toHex());
    return "$'" + escaped.replace("\\x0a", "\\n") + u'\'';
}

QString grouped(qint64 number) {
    static const QLocale english(QLocale::English);
    return english.toString(number);
}

} // namespace hl
