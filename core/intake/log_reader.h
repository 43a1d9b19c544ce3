#pragma once

#include "domain/world.h"
#include "domain/zone.h"
#include "store/spool.h"

#include <QMap>

namespace hl {

// How to read a file of events or logged deliveries.
struct LogFormat {
    static constexpr std::array roles{"received_at", "headers", "body"};
    QMap<QString, QString> columns; // By role, where the file has another name for it.
    std::optional<Zone> zone;       // Of logged times that have no offset.
    std::optional<bool> isDayFirst; // For 03/04/2027.
};

// A bare event, or a logged delivery, which has the time it was received.
struct LogRecord : Spool::Item {
    QString timeAsLogged;
    bool isInListReply = false;
    QString error; // Why it cannot be read. The other fields are then not to be used.
};

// The names of a CSV file's columns, or of the first record's fields.
QStringList columnsOf(const QString& path);

// `take` returns false to stop. Throws BadInput when a choice is missing that the whole file depends on.
void forEachLogRecord(const QString& path, const LogFormat& format,
                      const std::function<bool(const LogRecord&)>& take,
                      const Progress& progress = ignoreProgress);

} // namespace hl
