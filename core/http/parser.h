#pragma once

#include "domain/request.h"

#include <memory>

namespace hl::http {

// Reads one HTTP/1.x request or response as its bytes come in.
class Parser {
public:
    enum class Kind : quint8 { Request, Response };
    struct Message {
        Request request; // A response fills in only the headers and the body.
        int status = 0;
    };
    static constexpr qsizetype maxHeadSize = 32 << 10;

    static std::unique_ptr<Parser> create(Kind kind);
    Parser() = default;
    Q_DISABLE_COPY_MOVE(Parser)
    virtual ~Parser() = default;

    // Takes what it can from the front of `buffer`. True once the message is whole. Throws Rejection.
    virtual bool consume(QByteArray& buffer) = 0;
    // True if the connection's end completes the message.
    virtual bool endOfStream() = 0;
    [[nodiscard]] virtual bool hasHead() const = 0;
    [[nodiscard]] virtual bool keepsAlive() const = 0;

    Message message;
};

QByteArray reasonPhrase(int status);

} // namespace hl::http
