#include "store/spool.h"

#include "domain/text.h"

namespace hl {

// Beside the ledger, because the system's temporary folder may be memory.
Spool::Spool(const QString& besideLedger) : m_file(besideLedger + "-import-XXXXXX") {
    if (!m_file.open())
        throw Failure(
            fill(Text::tr("Cannot make a scratch file beside %1: %2."), besideLedger, m_file.errorString()));
    m_database = std::make_unique<Database>(m_file.fileName(), "mode=rw", std::chrono::milliseconds());
    for (const char* sql : {"PRAGMA journal_mode = OFF", "PRAGMA synchronous = OFF", "BEGIN",
                            "CREATE TABLE item (sort_by, line, received_at, head, body)"})
        m_database->run(sql);
    // Where an open file can be removed, not even a kill leaves it behind.
    QFile::remove(m_file.fileName());
}

void Spool::add(const Item& item, Instant sortBy) {
    ++m_size;
    m_database->run(
        "INSERT INTO item VALUES (?, ?, ?, ?, ?)",
        {sortBy, item.line, item.receivedAt, Blob{item.request.maskedHead()}, Blob{item.request.body}});
}

void Spool::forEachInOrder(const std::function<void(Item)>& take) {
    m_database->run("CREATE INDEX item_order ON item (sort_by)");
    for (Rows rows =
             m_database->query("SELECT line, received_at, head, body FROM item ORDER BY sort_by, rowid");
         rows.next();)
        take({rows.integer(0), rows.optionalInstant(1), Request::fromHead(rows.bytes(2), rows.bytes(3))});
}

} // namespace hl
