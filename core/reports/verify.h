#pragma once

#include "domain/json_text.h"
#include "domain/world.h"
#include "store/store.h"

namespace hl {

struct Verification {
    EntryId entries = 0;
    QByteArray head;
    QStringList problems;    // The first hundred, earliest first.
    QByteArray manifestHash; // Of an evidence pack.
    bool isManifestKnown = false;

    [[nodiscard]] bool isOk() const { return problems.isEmpty(); }
    [[nodiscard]] Json json() const;
    [[nodiscard]] QStringList summary() const;
};

QByteArray typedHash(const QString& text); // Empty for no text. Throws BadInput.

// Recomputes the chain and all that is derived from the facts. Whoever can write the file can rebuild the
// chain, so only `knownHead`, a hash kept elsewhere, shows that history was not cut or rewritten.
Verification verify(Store& store, const QByteArray& knownHead = {}, const Progress& progress = ignoreProgress);

} // namespace hl
