#include "domain/text.h"
#include "files/writers.h"

#include <QRegularExpression>

namespace hl {

namespace {
// Percent-escapes what would end the name or change the posting, so that different accounts stay different.
QByteArray hledgerAccount(const QString& name) {
    static const QRegularExpression special(
        R"(^[(\[<*!#]|^(?=assert |check |expr |eval ).|[;%]|(?<= ) |[^\S ]|\p{Cf})",
        QRegularExpression::UseUnicodePropertiesOption);
    QByteArray escaped;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : special.globalMatch(name)) {
        escaped += name.sliced(copied, match.capturedStart() - copied).toUtf8() + '%' +
                   match.captured().toUtf8().toHex('%').toUpper();
        copied = match.capturedEnd();
    }
    return escaped + name.sliced(copied).toUtf8();
}
} // namespace

QByteArray hledgerTransaction(const Entry& entry, const Zone& zone) {
    QByteArray text = '\n' +
                      toRfc3339(entry.effectiveAt + zone.offset(entry.effectiveAt)).first(10).toLatin1() +
                      " * (" + QByteArray::number(entry.id) + ") " +
                      shortened(printable(entry.description), 500).replace(u';', u',').toUtf8() + '\n';
    if (entry.id != 0)
        text += "    ; recorded: " + toRfc3339(entry.recordedAt).toLatin1() + '\n';
    if (entry.voids != 0)
        text += "    ; voids: " + QByteArray::number(entry.voids) + '\n';
    for (const auto& [account, amount] : entry.postings)
        text += "    " + hledgerAccount(account).leftJustified(36) + "  " +
                amount.plain().toLatin1().rightJustified(12) + ' ' + amount.currency.code().toLatin1() + '\n';
    return text;
}

} // namespace hl
