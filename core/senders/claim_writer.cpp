#include "senders/claim_writer.h"

#include "domain/digest.h"
#include "senders/accounts.h"

namespace hl {

Instant unixTimeIn(const JsonValue& field) {
    bool fits = false;
    const auto at = fromSeconds(field.id().toLongLong(&fits));
    if (!fits || !at)
        field.fail("a time in Unix seconds");
    return *at;
}

Instant rfc3339In(const JsonValue& field) {
    const auto at = parseRfc3339(field.text());
    if (!at)
        field.fail("an RFC 3339 time with an offset, such as 2027-01-02T14:02:00Z");
    return *at;
}

Money minorUnitsIn(const JsonValue& amount, const JsonValue& currency) {
    const Currency unit = Currency::of(currency.text());
    return Money::parse(amount.digits(), unit, unit.digits());
}

Money notNegative(Money amount) {
    if (amount.minor < 0)
        throw BadInput(fill("The amount %1 is negative.", amount.withCode()));
    return amount;
}

SourceOption testModeOption() {
    return {"mode", Text::tr("live, or test to book under Test:. This sender's events do not say."),
            "live|test"};
}

bool isInTestMode(const Source& source) {
    return source.options.value("mode") == "test";
}

// Live and test ids never meet at a provider, but copied fixtures do.
ClaimWriter::ClaimWriter(const Source& source, Reading& reading, const char* type, const QByteArray& id,
                         bool isTest, Instant statedAt, const QByteArray& subject)
    : m_source(source.name), m_reading(&reading), m_isTest(isTest), m_statedAt(statedAt) {
    reading.movement = {subjectFor(source.name, subject.isEmpty() ? id : subject, isTest), type, id};
    reading.occurredAt = statedAt;
}

Claim& ClaimWriter::add(ClaimKind kind, const char* type, const QByteArray& id, Money amount, Instant at,
                        const QString& note) {
    const Flow flow = standardFlow(type, m_source, amount, m_isTest).value_or(Flow{});
    return m_reading->claims.emplace_back(
        Claim{kind, {m_reading->movement.subject, type, id}, flow, at, m_statedAt, note});
}

void ClaimWriter::moved(Money amount, Instant at, const QString& note) {
    if (amount.minor != 0)
        add(ClaimKind::Moved, m_reading->movement.type, m_reading->movement.id, amount, at, note);
}

void ClaimWriter::undone(Money amount, const QString& reason) {
    if (amount.minor != 0)
        add(ClaimKind::Undone, m_reading->movement.type, m_reading->movement.id, amount, m_statedAt, reason);
}

void ClaimWriter::fee(Money amount, Instant at, const QByteArray& part) {
    const QByteArray& id = m_reading->movement.id;
    if (amount.minor != 0)
        add(ClaimKind::Moved, "fee", part.isEmpty() ? id : id + '/' + part, amount, at,
            fill(amount.minor > 0 ? "Fee for %1" : "Fee returned for %1", shortened(id, 100)));
}

} // namespace hl
