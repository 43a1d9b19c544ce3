#include "senders/stripe_events.h"

#include "domain/digest.h"
#include "senders/claim_writer.h"

namespace hl {

using namespace std::chrono_literals;

namespace {

Money signedAmount(const JsonValue& object, const char* field) {
    const Currency currency = Currency::of(object["currency"].text());
    return Money::parse(object[field].digits(), currency, stripeDecimals(currency));
}

Money amountOf(const JsonValue& object, const char* field) {
    return notNegative(signedAmount(object, field));
}

// An id, or the object it stands for when the field was expanded.
QByteArray referenceIn(const JsonValue& field) {
    return (field.type() == JsonValue::Type::Object ? field["id"] : field).optionalId();
}

class StripeEvent {
public:
    StripeEvent(const Source& source, const JsonValue& event, Reading& reading)
        : m_source(&source), m_event(event), m_object(event["data"]["object"]), m_reading(&reading) {}

    void read() {
        const QString& type = m_reading->type;
        if (type.startsWith("charge.dispute."))
            readDispute();
        else if (type.startsWith("refund.") || type == "charge.refund.updated")
            readRefund();
        else if (type == "charge.succeeded" || type == "charge.captured" || type == "charge.updated" ||
                 type == "charge.refunded" || type == "charge.failed")
            readCharge();
        else if (type == "payout.paid" || type == "payout.failed" || type == "payout.canceled")
            readPayout();
        else if (type == "payment_intent.succeeded")
            expectCharge("amount_received", {m_object["id"].id(), referenceIn(m_object["latest_charge"])});
        else if (isPaidCheckout())
            expectCharge("amount_total", {referenceIn(m_object["payment_intent"])});
        else if (isPaidInvoice())
            expectCharge("amount_paid",
                         {referenceIn(m_object["payment_intent"]), referenceIn(m_object["charge"]),
                          referenceIn(m_object["payment"]["payment_intent"])});
        for (Claim& claim : m_reading->claims)
            if (claim.movement.id == m_reading->movement.id && claim.kind != ClaimKind::Pooled &&
                claim.kind != ClaimKind::Released)
                nameInReports(claim, m_object);
    }

private:
    [[nodiscard]] Instant eventTime() const { return unixTimeIn(m_event["created"]); }
    [[nodiscard]] Instant ownTime(const JsonValue& object) const {
        return object["created"].isAbsent() ? eventTime() : unixTimeIn(object["created"]);
    }
    [[nodiscard]] Token token(const QByteArray& id) const { return aliasFor(m_source->name, id); }
    // Stripe's reports know a movement by its balance transaction.
    void nameInReports(Claim& claim, const JsonValue& object) const {
        const char* field =
            claim.kind == ClaimKind::Undone ? "failure_balance_transaction" : "balance_transaction";
        if (const QByteArray id = referenceIn(object[field]); !id.isEmpty())
            claim.aliases.push_back(reportAliasFor(m_source->name, id));
    }
    [[nodiscard]] QString status() const { return m_object["status"].textOr({}); }

    void noteTimeAndCurrency() {
        m_reading->currency = Currency::find(m_object["currency"].textOr({}));
        m_reading->occurredAt = eventTime();
    }

    void beAbout(const QByteArray& subject, const char* type) {
        noteTimeAndCurrency();
        if (const QByteArray account = m_event["account"].optionalId();
            !account.isEmpty() && m_source->options.value("connected") != "book")
            throw BadInput(fill("This is the money of the connected account %1. To book it as this source's, "
                                "set the source's option connected to book.",
                                shortened(account, 100)));
        m_claims.emplace(*m_source, *m_reading, type, m_object["id"].id(), !m_event["livemode"].flag(),
                         eventTime(), subject);
    }

    void readCharge() {
        const QByteArray id = m_object["id"].id();
        const QString& type = m_reading->type;
        beAbout(id, type == "charge.refunded" ? "refund" : "payment");
        if (type == "charge.failed" || status() == "failed") {
            m_claims->add(ClaimKind::Undone, "payment", id, amountOf(m_object, "amount"), ownTime(m_object),
                          "The payment failed");
            return;
        }
        if (status() == "pending")
            return;
        const bool isCaptured = m_object["captured"].flag();
        const Money captured = isCaptured ? amountOf(m_object, "amount_captured")
                                          : Money{0, Currency::of(m_object["currency"].text())};
        if (captured.minor > 0 && type == "charge.refunded") {
            expectCharge("amount_captured", {id});
        } else if (captured.minor > 0) {
            const auto kind = type == "charge.updated" ? ClaimKind::Shown : ClaimKind::Reached;
            const Instant at = type == "charge.captured" ? eventTime() : ownTime(m_object);
            Claim& payment =
                m_claims->add(kind, "payment", id, captured, at, m_object["description"].textOr({}));
            payment.aliases = {token(id), likeness(captured, -6h), likeness(captured, 6h)};
            if (const QByteArray intent = referenceIn(m_object["payment_intent"]); !intent.isEmpty())
                payment.aliases.push_back(token(intent));
            payment.aliases.erase(std::ranges::unique(payment.aliases).begin(), payment.aliases.end());
        }
        readRefundTotal(id, captured);
    }

    // Before API version 2025-03-31, Stripe reported the part of a charge that was never captured as refunded.
    void readRefundTotal(const QByteArray& charge, Money captured) {
        const bool isFirstEvent = m_reading->type == "charge.succeeded";
        Money released{0, captured.currency};
        if (m_event["api_version"].textOr({}) < "2025-03-31" && !m_object["amount"].isAbsent()) {
            released.minor = std::max<qint64>(0, amountOf(m_object, "amount").minor - captured.minor);
            if (released.minor > 0 || !isFirstEvent)
                m_claims->add(ClaimKind::Released, "refund", charge, released,
                              captured.minor > 0 ? eventTime() + 10min : endOfTime, {});
        }
        if (m_object["amount_refunded"].isAbsent() && m_reading->type != "charge.refunded")
            return;
        Money refunded = amountOf(m_object, "amount_refunded");
        refunded.minor = std::max<qint64>(0, refunded.minor - released.minor);
        if (refunded.minor > 0 || !isFirstEvent)
            m_claims->add(ClaimKind::Pooled, "refund", charge, refunded, eventTime(),
                          "Refund of " + asText(charge));
    }

    void readRefund() {
        const QByteArray id = m_object["id"].id();
        const QByteArray charge = referenceIn(m_object["charge"]);
        beAbout(charge.isEmpty() ? id : charge, "refund");
        const QString state = m_reading->type == "refund.failed" ? "failed" : m_object["status"].text();
        if (state == "failed" || state == "canceled")
            m_claims->add(ClaimKind::Undone, "refund", id, amountOf(m_object, "amount"), ownTime(m_object),
                          state == "failed" ? "The refund failed" : "The refund was cancelled");
        else if (state == "succeeded" && amountOf(m_object, "amount").minor > 0)
            m_claims->add(ClaimKind::Moved, "refund", id, amountOf(m_object, "amount"), ownTime(m_object),
                          charge.isEmpty() ? QString() : "Refund of " + asText(charge));
    }

    void readDispute() {
        const QByteArray dispute = m_object["id"].id();
        beAbout(dispute, "dispute");
        for (const JsonValue& transaction : m_object["balance_transactions"].items()) {
            const QByteArray id = transaction["id"].id();
            const Money withdrawn = -signedAmount(transaction, "amount");
            const Money fee = signedAmount(transaction, "fee");
            m_reading->movement.id = id;
            if (withdrawn.minor != 0)
                m_claims->add(
                    ClaimKind::Moved, "dispute", id, withdrawn, ownTime(transaction),
                    fill(withdrawn.minor > 0 ? "Dispute %1: funds withdrawn" : "Dispute %1: funds reinstated",
                         dispute));
            if (fee.minor != 0)
                m_claims->add(ClaimKind::Moved, "fee", id, fee, ownTime(transaction),
                              fill(fee.minor > 0 ? "Dispute %1: fee" : "Dispute %1: fee returned", dispute));
        }
    }

    void readPayout() {
        const QByteArray id = m_object["id"].id();
        beAbout(id, "payout");
        Money amount = signedAmount(m_object, "amount");
        if (!m_object["original_payout"].isAbsent())
            amount.minor = -qAbs(amount.minor);
        if (m_reading->type != "payout.paid")
            m_claims->add(ClaimKind::Undone, "payout", id, amount, ownTime(m_object),
                          m_reading->type == "payout.failed" ? "The payout failed"
                                                             : "The payout was cancelled");
        else if (amount.minor != 0)
            m_claims->add(ClaimKind::Moved, "payout", id, amount, ownTime(m_object),
                          m_object["description"].textOr({}));
    }

    [[nodiscard]] bool isPaidCheckout() const {
        return (m_reading->type == "checkout.session.completed" ||
                m_reading->type == "checkout.session.async_payment_succeeded") &&
               m_object["payment_status"].textOr({}) == "paid";
    }

    [[nodiscard]] bool isPaidInvoice() const {
        const QString& type = m_reading->type;
        return (type == "invoice.paid" || type == "invoice.payment_succeeded" ||
                type == "invoice_payment.paid") &&
               (m_object["paid_out_of_band"].isAbsent() || !m_object["paid_out_of_band"].flag());
    }

    // Newer invoices name no charge, so the two are matched by customer, amount and day.
    [[nodiscard]] Token likeness(Money amount, Duration shift) const {
        const auto day = std::chrono::floor<std::chrono::days>(eventTime() + shift).time_since_epoch().count();
        return token(referenceIn(m_object["customer"]) + ' ' + QByteArray::number(amount.minor) +
                     amount.currency.code().toLatin1() + QByteArray::number(qint64(day)));
    }

    void expectCharge(const char* amountField, const QByteArrayList& references) {
        noteTimeAndCurrency();
        std::optional<Money> amount;
        try {
            amount = amountOf(m_object, amountField);
        } catch (const BadInput&) {
            amount.reset(); // Nothing is booked from it, so the warning can do without.
        }
        if (amount && amount->minor == 0)
            return;
        Expectation expectation{.description =
                                    fill("%1 %2 shows a payment%3, but no charge event has booked it.",
                                         m_reading->type, shortened(m_object["id"].optionalId()),
                                         amount ? " of " + amount->withCode() : QString())};
        for (const QByteArray& reference : references)
            if (!reference.isEmpty())
                expectation.aliases.push_back(token(reference));
        if (expectation.aliases.empty() && amount)
            expectation.aliases.push_back(likeness(*amount, 0h));
        m_reading->expectation = expectation;
    }

    const Source* m_source;
    JsonValue m_event;
    JsonValue m_object;
    Reading* m_reading;
    std::optional<ClaimWriter> m_claims;
};

} // namespace

int stripeDecimals(Currency currency) {
    const std::string_view code = currency.letters();
    const auto isIn = [&](std::string_view codes) { return codes.find(code) != std::string_view::npos; };
    if (isIn("BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF"))
        return 0;
    if (isIn("BHD JOD KWD OMR TND"))
        return 3;
    if (currency.digits() == 2 || code == "ISK")
        return 2;
    throw BadInput(fill("Stripe's docs leave open how many decimals %1 is sent with.", currency.code()));
}

void readStripeEvent(const Source& source, const JsonValue& event, Reading& reading) {
    reading.type = event["type"].text();
    StripeEvent(source, event, reading).read();
}

} // namespace hl
