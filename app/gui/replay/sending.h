#pragma once

#include "gui/session/session.h"

namespace hl::gui {

using Replies = std::vector<http::Response>;

// Sends the volley on `query`: to its address, or to the open ledger if it has none.
void send(Session& session, Query& query, const Volley& volley, bool signAfresh,
          const std::function<void(const Replies&)>& done);

// Sends to the open ledger, then shows the deliveries and says what came of them.
void sendAndShow(Session& session, const Volley& volley, bool signAfresh);

// Copies the ledger for practice, with the mailbox as its only destination, and returns the copy's path.
QString makePracticeCopy(Store& store);

// The source's secrets as this machine has them.
SecretLookup ownSecrets(const Session& session);

// A made-up event with ids that have never been used.
Draft freshDraft(const QString& type, Money amount, const QString& description);

} // namespace hl::gui
