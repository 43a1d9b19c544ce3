#pragma once

#include "domain/json_text.h"
#include "domain/table.h"
#include "reports/id_list.h"
#include "store/messages.h"

namespace hl {

// The entries that had a message by then. Imported history has none.
IdList entriesWithMessages(Store& store, const Moment& moment);

Badge messageBadge(const Message& message);

// "200 OK", or why no reply came.
QString attemptReply(const Attempt& attempt);

std::vector<Column> outboxColumns();
Row outboxRow(const Message& message);
Json outboxJson(const Message& message);

std::vector<Column> mailboxColumns();
Row mailboxRow(const Letter& letter);

} // namespace hl
