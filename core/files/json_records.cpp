#include "files/json_records.h"

#include <QRegularExpression>

namespace hl {

namespace {

// Whether the object that has begun with `text` is a list reply, whose array opens next.
bool opensListReply(const QByteArray& text) {
    static const QRegularExpression form(
        R"re(\A\{(\s*"(object|entity|count|total|has_more|url|cursor|meta)"\s*:\s*("[^"]*"|[\w.]+|(?<nested>\{(?:[^{}]|(?&nested))*\}))\s*,)*)re"
        R"re(\s*"(data|events|items)"\s*:\s*\z)re");
    return text.size() < 2000 && form.match(QString::fromLatin1(text)).hasMatch();
}

class Splitter {
public:
    explicit Splitter(std::function<void(const JsonRecord&)> take) : m_take(std::move(take)) {}

    void feed(char c) {
        const bool startsLine = std::exchange(m_wasNewline, c == '\n' || c == '\r');
        // No layout puts a nested brace in the first column, so there a new record begins.
        if (m_state == State::Object &&
            ((m_inString && m_wasNewline) || (startsLine && c == '{' && !m_isInArray)))
            end();
        if (m_state == State::Between)
            begin(c);
        else if (m_state == State::Junk && m_wasNewline)
            end();
        else if (m_state == State::Junk)
            keep(c);
        else
            follow(c);
        m_line += c == '\n' ? 1 : 0;
    }

    void end() {
        if (m_isTooLong)
            m_record.text.clear();
        const bool isRemark =
            m_record.text.startsWith('#') || m_record.text.startsWith("//") || m_record.text.startsWith("```");
        if (m_state == State::Object || (m_state == State::Junk && !isRemark))
            m_take(m_record);
        m_state = State::Between;
        m_inString = false;
    }

private:
    enum class State : quint8 { Between, Object, Junk, RestOfReply };

    void keep(char c) {
        m_isTooLong = m_isTooLong || m_record.text.size() >= longestRecord;
        if (!m_isTooLong)
            m_record.text += c;
    }

    void begin(char c) {
        if (c == '[' || c == ']') {
            m_isInArray = c == '[';
            m_depth = 1;
            if (c == ']' && std::exchange(m_record.isInListReply, false))
                m_state = State::RestOfReply;
        } else if (c != ',' && c != ' ' && c != '\t' && c != '\r' && c != '\n') {
            m_state = c == '{' ? State::Object : State::Junk;
            m_record.line = m_line;
            m_record.text.resize(0);
            m_depth = 1;
            m_isTooLong = false;
            keep(c);
        }
    }

    void follow(char c) {
        if (m_state == State::Object && !m_inString && c == '[' && m_depth == 1 && !m_isInArray &&
            opensListReply(m_record.text)) {
            m_record.isInListReply = true;
            m_isInArray = true;
            m_state = State::Between;
            return;
        }
        keep(c);
        if (m_inString) {
            m_inString = m_isEscaped || c != '"';
            m_isEscaped = !m_isEscaped && c == '\\';
        } else if (c == '"') {
            m_inString = true;
            m_isEscaped = false;
        } else if (c == '{' || c == '[') {
            ++m_depth;
        } else if ((c == '}' || c == ']') && --m_depth == 0) {
            end();
        }
    }

    std::function<void(const JsonRecord&)> m_take;
    JsonRecord m_record;
    State m_state = State::Between;
    qint64 m_line = 1;
    qint64 m_depth = 0;
    bool m_inString = false;
    bool m_isEscaped = false;
    bool m_wasNewline = true;
    bool m_isInArray = false;
    bool m_isTooLong = false;
};

} // namespace

void forEachJsonRecord(QByteArray start, InputFile& file, const std::function<void(const JsonRecord&)>& take) {
    Splitter splitter(take);
    for (QByteArray piece = std::move(start); !piece.isEmpty(); piece = file.next())
        for (const char c : std::as_const(piece))
            splitter.feed(c);
    splitter.end();
}

} // namespace hl
