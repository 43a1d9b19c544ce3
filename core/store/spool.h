#pragma once

#include "domain/request.h"
#include "store/database.h"

#include <QTemporaryFile>

namespace hl {

// Requests waiting to be imported, in a scratch file, so that any number can be sorted in flat memory.
class Spool {
public:
    struct Item {
        qint64 line = 0;
        std::optional<Instant> receivedAt;
        Request request;
    };

    explicit Spool(const QString& besideLedger);

    void add(const Item& item, Instant sortBy);
    void
    forEachInOrder(const std::function<void(Item)>& take); // Equal times keep the order they were added in.
    [[nodiscard]] qint64 size() const { return m_size; }

private:
    QTemporaryFile m_file;
    std::unique_ptr<Database> m_database;
    qint64 m_size = 0;
};

} // namespace hl
