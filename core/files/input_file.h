#pragma once

#include <QFile>
#include <QStringDecoder>

namespace hl {

// A text file of any size, as UTF-8, a piece at a time.
class InputFile {
public:
    explicit InputFile(const QString& path); // Throws BadInput.

    QByteArray next(); // Empty at the end.
    [[nodiscard]] qint64 position() const { return m_file.pos(); }
    [[nodiscard]] qint64 size() const { return m_size; }

private:
    QFile m_file;
    qint64 m_size = m_file.size();
    std::optional<QStringDecoder> m_decoder;
};

QByteArray sha256OfFile(const QString& path); // Throws BadInput.

// A record longer than this is refused without being kept in memory. It leaves room for a 4 MiB body in quotes.
inline constexpr qsizetype longestRecord = 10 << 20;

} // namespace hl
