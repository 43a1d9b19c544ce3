#pragma once

#include "domain/request.h"

#include <QString>

namespace hl::http {

struct Response {
    int status = 0; // 0 when no reply came; `error` then says why.
    Headers headers;
    QByteArray body;
    QString error;

    [[nodiscard]] bool isSuccess() const { return status >= 200 && status < 300; }

    static Response json(int status, QByteArray body);
    static Response problem(int status, const QString& cause); // RFC 9457.
};

} // namespace hl::http
