#pragma once

#include "senders/sender.h"

namespace hl {

// Each throws BadInput naming the field.
Instant unixTimeIn(const JsonValue& field);
Instant rfc3339In(const JsonValue& field);
Money minorUnitsIn(const JsonValue& amount, const JsonValue& currency); // With ISO 4217's own decimals.
Money notNegative(Money amount);

// For providers whose events cannot say that they are tests.
SourceOption testModeOption();
bool isInTestMode(const Source& source);

// Writes what a provider's event says about one subject, in the standard accounts.
class ClaimWriter {
public:
    // `type` and `id` name the event's main movement, and `id` is also the subject unless one is given.
    ClaimWriter(const Source& source, Reading& reading, const char* type, const QByteArray& id, bool isTest,
                Instant statedAt, const QByteArray& subject = {});

    Claim& add(ClaimKind kind, const char* type, const QByteArray& id, Money amount, Instant at,
               const QString& note);

    // The main movement happened. A negative amount runs the other way, and zero is nothing.
    void moved(Money amount, Instant at, const QString& note = {});
    void undone(Money amount, const QString& reason);
    void fee(Money amount, Instant at, const QByteArray& part = {});

private:
    QString m_source;
    Reading* m_reading;
    bool m_isTest;
    Instant m_statedAt;
};

} // namespace hl
