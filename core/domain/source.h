#pragma once

#include <QStringList>

namespace hl {

// One configured sender. The ledger stores where its secrets are, never the secrets.
struct Source {
    QString name;
    QString kind;
    bool isSigned = true;
    QStringList secretVariables; // Environment variables; any of their values may sign.

    bool operator==(const Source&) const = default;
};

} // namespace hl
