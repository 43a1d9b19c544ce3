#pragma once

#include <QString>

namespace hl {

// Closing any descriptor of a file drops all of this process's locks on it. Another process would then take
// itself for the last user of a ledger, and delete the log that we are still writing to.

// Marks a file as in use by SQLite for as long as it lives.
class LedgerInUse {
public:
    explicit LedgerInUse(const QString& path);
    Q_DISABLE_COPY_MOVE(LedgerInUse)
    ~LedgerInUse();

private:
    QString m_path;
};

// Call it before reading a file that a user named. Throws BadInput.
void checkIsNotOpenLedger(const QString& path);

} // namespace hl
