#pragma once

#include "domain/world.h"
#include "domain/zone.h"
#include "files/time_reader.h"
#include "store/spool.h"

#include <QMap>

namespace hl {

// The columns of a log of deliveries.
inline constexpr std::array logRoles{"received_at", "headers", "body"};

// A bare event, or a logged delivery, which has the time it was received.
struct LogRecord : Spool::Item {
    QString timeAsLogged;
    bool isInListReply = false;
    QString error; // Why it cannot be read. The other fields are then not to be used.
};

// The names of a CSV file's columns, or of the first record's fields.
QStringList columnsOf(const QString& path);

// `take` returns false to stop. Throws BadInput when a choice is missing that the whole file depends on.
void forEachLogRecord(const QString& path, const FileHints& format,
                      const std::function<bool(const LogRecord&)>& take,
                      const Progress& progress = ignoreProgress);

} // namespace hl
