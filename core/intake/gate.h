#pragma once

#include "intake/secrets.h"
#include "ledger/handler.h"

#include <QHash>

namespace hl {

// Hookledger's own replays and composed events say what they are in these headers.
inline constexpr const char* originHeader = "Hookledger-Origin";
inline constexpr const char* bookHeader = "Hookledger-Book";

// "shop" for /hooks/shop?x=1. Empty for any other path.
QString sourceNameIn(const QByteArray& target);
Origin originOf(const Request& request, bool fromLoopback);

// Decides whether a request may reach the handler.
class Gate {
public:
    Gate(const std::vector<Source>& sources, const SecretLookup& lookup);

    // Throws Rejection.
    [[nodiscard]] Arrival admit(const Request& request, bool fromLoopback, Instant now) const;

private:
    struct Entrance {
        Source source;
        QByteArrayList secrets;
        QString unusableBecause;
    };
    QHash<QString, Entrance> m_entrances;
};

} // namespace hl
