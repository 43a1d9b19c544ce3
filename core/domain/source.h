#pragma once

#include <QMap>
#include <QStringList>

namespace hl {

// One configured sender. The ledger stores where its secrets are, never the secrets.
struct Source {
    QString name;
    QString kind;
    bool isSigned = true;
    QStringList secretVariables;     // Environment variables; any of their values may sign.
    QMap<QString, QString> options;  // Those that its kind lists.
    QMap<QString, QString> accounts; // Usual names, and what this source calls them.
    QByteArray mapping;              // For a custom source.

    // The account under this source's own names. Renaming an account renames those below it.
    [[nodiscard]] QString renamed(const QString& account) const;

    // Reads "Usual=Own" pairs. Throws BadInput or Refusal.
    static QMap<QString, QString> parseAccounts(const QStringList& pairs);
    [[nodiscard]] QStringList accountPairs() const;

    bool operator==(const Source&) const = default;
};

} // namespace hl
