#include "sim/checker.h"

namespace hl::sim {

namespace {

using enum ViolationKind;

// `wording` takes the amount as %1.
template <class... Values>
void report(std::vector<Violation>& found, ViolationKind kind, qint64 cents, const QString& wording,
            const Values&... values) {
    const Money amount = dollars(qAbs(cents));
    found.push_back({kind, amount, fill(wording, amount.withCode(), values...)});
}

void judgeBookings(const Evidence& evidence, std::vector<Violation>& found) {
    // A payment and its void are judged together, since there is more than one way to write an undo.
    struct Payment {
        qint64 meant = 0;
        qint64 booked = 0;
        bool isAcknowledged = true;
    };
    std::map<int, Payment> payments;
    for (const Evidence::Sent& sent : evidence.sent) {
        const SentEvent& event = sent.event;
        Payment& payment = payments[event.voids != 0 ? event.voids : event.id];
        payment.meant += event.cents;
        payment.isAcknowledged = payment.isAcknowledged && sent.isAcknowledged;
        qint64 times = 0;
        qint64 extra = 0;
        for (const Books::Booking& booking : evidence.books.bookings)
            if (booking.event == event.id)
                (++times == 1 ? payment.booked : extra) += booking.cents;
        if (times > 1)
            report(found, DoublePosting, extra,
                   Text::tr("evt_%2 was booked %3 times, so the books are wrong by %1."), event.id, times);
        if (!sent.isAcknowledged && times > 0 && sent.errors * 2 > sent.requests)
            report(found, EndlessRetry, event.cents,
                   Text::tr("evt_%2 is booked, but the sender was told %3 times that it failed, and gave up "
                            "believing %1 never arrived."),
                   event.id, sent.errors);
    }
    for (const auto& [id, payment] : payments)
        if (payment.isAcknowledged && payment.booked != payment.meant)
            report(found, LostPosting, payment.booked - payment.meant,
                   Text::tr("evt_%2 was acknowledged, but the books are off by %1 for it."), id);
}

void judgeMessages(const Evidence& evidence, std::vector<Violation>& found) {
    std::map<QString, int> effects;
    for (const Mail& effect : evidence.effects) {
        if (++effects[effect.id] > 1)
            report(found, DoubleMessage, effect.cents,
                   Text::tr("The subscriber acted again on the message for %1 (evt_%2)."), effect.event);
        else if (std::ranges::none_of(evidence.books.messages,
                                      [&](const Books::Owed& owed) { return owed.mail.id == effect.id; }))
            report(found, GhostMessage, effect.cents,
                   Text::tr("The subscriber was told of an entry for %1 (evt_%2) that was never committed."),
                   effect.event);
    }
    for (const Books::Owed& owed : evidence.books.messages)
        if (!effects.contains(owed.mail.id))
            report(found, LostMessage, owed.mail.cents,
                   Text::tr("%1 (evt_%2) is booked, and the subscriber was never told."), owed.mail.event);
}

} // namespace

std::vector<Violation> judge(const Evidence& evidence) {
    std::vector<Violation> found;
    judgeBookings(evidence, found);
    judgeMessages(evidence, found);
    for (const Evidence::Audit& audit : evidence.audits)
        if (audit.answerNow != audit.answerThen)
            report(found, HistoryChanged, audit.answerNow - audit.answerThen,
                   Text::tr("At %2 the books said %3. Asked later about that same moment they say %4, which is "
                            "off by %1."),
                   Zone().format(audit.about, "HH:mm"), dollars(audit.answerThen).display(),
                   dollars(audit.answerNow).display());
    return found;
}

} // namespace hl::sim
