#include "probe/events.h"

#include "domain/world.h"
#include "intake/replay.h"
#include "senders/json_editing.h"

#include <QRegularExpression>

namespace hl::probe {

using namespace std::chrono_literals;

namespace {
Money dollars(qint64 whole) {
    return {whole * 100, Currency::of("USD")};
}

QByteArray quotedLike(const QByteArray& old, const QByteArray& text) {
    return old.startsWith('"') ? '"' + text + '"' : text;
}

// The same form as `old`: Unix seconds, milliseconds, or RFC 3339.
QByteArray timeLike(const QByteArray& old, Instant at) {
    bool isNumber = false;
    const qint64 number = unquoted(old).toLongLong(&isNumber);
    if (!isNumber)
        return Json(at).text;
    return quotedLike(old, QByteArray::number(number > 100'000'000'000 ? toMicros(at) / 1000 : toSeconds(at)));
}
} // namespace

Events::Events(const Plan& plan)
    : m_plan(&plan),
      m_source{"probe", plan.kind,   !plan.secret.isEmpty(), {}, {{"public-url", plan.url.toString()}},
               {},      plan.mapping},
      m_sender(&senderOf(plan.kind)) {
    if (!plan.secret.isEmpty())
        m_sender->checkSecret(plan.secret);
    if (hasOwnBody() == plan.keyPointers.isEmpty() || (plan.kind == "custom" && !hasOwnBody()))
        throw BadInput(
            Text::tr("Your own event takes both a body and the pointer to its key, such as /event_id."));
    for (const QString& pointer : plan.keyPointers + QStringList{plan.amountPointer, plan.timePointer})
        if (!pointer.isEmpty())
            m_hasNumberKey |=
                !scalarAt(plan.body, pointer).startsWith('"') && plan.keyPointers.contains(pointer);
    (void)first(fresh());
}

Payment Events::fresh() const {
    static const QMap<QString, QByteArray> prefixes{
        {"stripe", "ch_"}, {"razorpay", "pay_"}, {"paddle", "txn_"}};
    // Fifteen digits, which any language holds exactly.
    const QByteArray digits = QByteArray::number(100'000'000'000'000 + (systemRandom() % 900'000'000'000'000));
    const QByteArray key = m_hasNumberKey ? digits : "evt_probe" + digits;
    const bool isOwnId = hasOwnBody() || m_plan->kind == "generic";
    return {key, isOwnId ? key : prefixes.value(m_plan->kind) + digits,
            std::chrono::floor<std::chrono::seconds>(systemNow())};
}

Draft Events::draftOf(const Payment& payment) const {
    return {"payment",  payment.key,        payment.id, dollars(10),
            payment.at, "Hookledger probe", {},         m_plan->kind != "generic"};
}

Request Events::unsignedFrom(const Draft& draft) const {
    Request request{.headers = {{"Content-Type", "application/json"}}, .body = m_plan->body};
    if (!hasOwnBody())
        request = composed(m_source, draft).request;
    for (const QString& pointer : m_plan->keyPointers)
        request.body =
            withScalarAt(request.body, pointer, quotedLike(scalarAt(request.body, pointer), draft.key));
    // These senders carry the key in a header, which must vary with it.
    if (hasOwnBody() && (m_plan->kind == "razorpay" || m_plan->kind == "shopify"))
        for (const auto& [name, value] : composed(m_source, draft).request.headers)
            request.headers.set(name, value);
    if (m_plan->kind == "generic" && !hasOwnBody())
        request.body.insert(request.body.size() - 1, ",\"sent_at\":" + Json(draft.at).text);
    if (m_plan->kind == "generic" && !m_plan->secret.isEmpty())
        request.headers.set("webhook-id", draft.key);
    for (const auto& [name, value] : m_plan->headers)
        request.headers.set(name, value);
    return request;
}

Request Events::signedAt(Request request, Instant at, const QByteArray& secret) const {
    if (!secret.isEmpty())
        m_sender->sign(m_source, request, secret, at);
    return request;
}

// A second early, so that a retry's time differs without being in the future.
Request Events::signedNow(Request request) const {
    return signedAt(std::move(request), systemNow() - 1s, m_plan->secret);
}

Request Events::first(const Payment& payment) const {
    return signedNow(unsignedFrom(draftOf(payment)));
}

std::optional<Request> Events::sentLater(const Payment& payment) const {
    const QString& kind = m_plan->kind;
    const Instant later = systemNow() + 1s;
    Request request = unsignedFrom(draftOf(payment));
    const Request before = signedNow(request);
    const QMap<QString, QString> timeFields{
        {"generic", "/sent_at"}, {"adyen", "/notificationItems/0/NotificationRequestItem/eventDate"}};
    if (const QString pointer = hasOwnBody() ? m_plan->timePointer : timeFields.value(kind); !pointer.isEmpty())
        request.body = withScalarAt(request.body, pointer, timeLike(scalarAt(request.body, pointer), later));
    if (kind == "stripe" && !hasOwnBody())
        request.body = withScalarAt(request.body, "/pending_webhooks", "2");
    if (kind == "square")
        request.headers.set("square-retry-number", "1");
    request = signedAt(request, systemNow(), m_plan->secret);
    return request.body == before.body && request.maskedHead() == before.maskedHead() ? std::nullopt
                                                                                      : std::optional(request);
}

std::optional<Request> Events::withOtherAmount(const Payment& payment) const {
    Draft draft = draftOf(payment);
    draft.amount = dollars(25);
    Request request = unsignedFrom(draft);
    if (hasOwnBody() && m_plan->amountPointer.isEmpty())
        return std::nullopt;
    if (hasOwnBody()) {
        const QByteArray old = scalarAt(request.body, m_plan->amountPointer);
        request.body = withScalarAt(request.body, m_plan->amountPointer,
                                    quotedLike(old, '1' + unquoted(old).replace('-', "")));
    }
    return signedNow(request);
}

std::optional<Request> Events::withoutKey(const Payment& payment) const {
    static const QMap<QString, QString> keyFields{
        {"generic", "/event_id"}, {"stripe", "/id"}, {"paddle", "/event_id"}, {"square", "/event_id"}};
    // The signature of these covers the key, so a request without one cannot be signed.
    if (!m_plan->secret.isEmpty() && (m_plan->kind == "generic" || m_plan->kind == "adyen"))
        return std::nullopt;
    Request request = unsignedFrom(draftOf(payment));
    for (const QString& pointer :
         hasOwnBody() ? m_plan->keyPointers : QStringList(keyFields.value(m_plan->kind)))
        if (!pointer.isEmpty())
            request.body = withoutField(request.body, pointer);
    if (m_plan->kind == "adyen" && !hasOwnBody())
        request.body = withoutField(request.body, "/notificationItems/0/NotificationRequestItem/pspReference");
    for (const char* header : {"X-Razorpay-Event-Id", "X-Shopify-Webhook-Id"})
        request.headers.remove(header);
    return signedNow(request);
}

std::optional<Request> Events::forged(const Payment& payment) const {
    if (m_plan->secret.isEmpty())
        return std::nullopt;
    // Still hex, or base64, if it was.
    QByteArray wrong = m_plan->secret;
    const qsizetype middle =
        std::min(wrong.size() - 1, wrong.startsWith("whsec_") ? qsizetype(6) : qsizetype(0));
    wrong[middle] = wrong[middle] == '1' ? '2' : '1';
    return signedAt(unsignedFrom(draftOf(payment)), systemNow(), wrong);
}

std::optional<Request> Events::stale(const Payment& payment) const {
    const Request request = unsignedFrom(draftOf(payment));
    Request old = signedAt(request, systemNow() - 2h, m_plan->secret);
    return old.maskedHead() == signedNow(request).maskedHead() ? std::nullopt : std::optional(old);
}

std::optional<Request> Events::refund(const Payment& payment) const {
    if (hasOwnBody())
        return std::nullopt;
    const Payment own = fresh();
    Request request =
        unsignedFrom({"refund", own.key, QByteArray(own.id).replace("ch_", "re_"), dollars(4), payment.at + 1s,
                      "Hookledger probe", payment.id, m_plan->kind != "generic"});
    if (m_plan->kind == "generic")
        request.body.replace("\"data\":{", "\"data\":{\"payment_id\":" + Json(payment.id).text + ',');
    return signedNow(request);
}

} // namespace hl::probe
