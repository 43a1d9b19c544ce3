#pragma once

#include "domain/source.h"
#include "store/transaction.h"

namespace hl {

// `configure` adds to the first record. Throws Refusal if the file exists.
void createLedger(const QString& path, const Zone& zone, const World& world = {},
                  const std::function<void(Transaction&)>& configure = {});

// Marks a ledger as not holding real money, and sends its messages to the mailbox.
void markAsPlayground(Transaction& transaction, const QString& purpose);

void checkSource(const Source& source); // Throws BadInput.
void addSource(Transaction& transaction, const Source& source);
void changeSource(Transaction& transaction, const Source& source); // For events from now on.
Source sourceNamed(Database& database, const QString& name);       // Throws Refusal.

} // namespace hl
