#pragma once

#include "domain/source.h"

#include <QByteArrayList>

#include <functional>

namespace hl {

// Finds the secrets that may sign for a source. Called from any thread.
using SecretLookup = std::function<QByteArrayList(const Source&)>;

// The values of the source's variables that are set.
QByteArrayList secretsFromEnvironment(const Source& source);

// The secrets that this source's kind can use. Throws Refusal, saying what to set, if there is none.
QByteArrayList usableSecrets(const Source& source, const SecretLookup& lookup);

} // namespace hl
