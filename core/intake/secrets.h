#pragma once

#include "domain/source.h"
#include "store/store.h"

#include <QByteArrayList>

#include <functional>

namespace hl {

// Finds the secrets that may sign for a source. Called from any thread.
using SecretLookup = std::function<QByteArrayList(const Source&)>;

// Names this ledger at this path, for what a user keeps about it outside the file. Another file that is put
// in its place gets another name, and so inherits no trust.
QString localName(Store& store);

// The source's environment variables, then the user's own owner-only secrets folder.
SecretLookup secretsFor(const QString& localName);

// `slot` is a source's name. An empty list forgets.
QByteArrayList savedSecrets(const QString& localName, const QString& slot);
void saveSecrets(const QString& localName, const QString& slot, const QByteArrayList& secrets);

// The secrets that this source's kind can use. Throws Refusal, saying what to set, if there is none.
QByteArrayList usableSecrets(const Source& source, const SecretLookup& lookup);

} // namespace hl
