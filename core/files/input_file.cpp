#include "files/input_file.h"

#include "domain/error.h"
#include "domain/open_ledgers.h"
#include "domain/text.h"

#include <QCryptographicHash>

namespace hl {

InputFile::InputFile(const QString& path) : m_file(path) {
    checkIsNotOpenLedger(path);
    if (!m_file.open(QFile::ReadOnly))
        throw BadInput(fill(Text::tr("Cannot read %1: %2."), path, m_file.errorString()));
    // UTF-8 passes through untouched, so that a body is kept byte for byte.
    if (const auto marked = QStringConverter::encodingForData(m_file.peek(4)); marked == QStringConverter::Utf8)
        m_file.skip(3);
    else if (marked)
        m_decoder.emplace(*marked);
}

QByteArray InputFile::next() {
    QByteArray bytes = m_file.read(256 << 10);
    if (m_file.error() != QFile::NoError)
        throw Failure(fill(Text::tr("Cannot read %1: %2."), m_file.fileName(), m_file.errorString()));
    return m_decoder ? QString(m_decoder->decode(bytes)).toUtf8() : bytes;
}

QByteArray sha256OfFile(const QString& path) {
    checkIsNotOpenLedger(path);
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    if (!file.open(QFile::ReadOnly) || !hash.addData(&file))
        throw BadInput(fill(Text::tr("Cannot read %1: %2."), path, file.errorString()));
    return hash.result();
}

} // namespace hl
