#include "sim/run.h"

#include "domain/digest.h"

namespace hl::sim {

qint64 Books::balance() const {
    qint64 sum = 0;
    for (const Booking& booking : bookings)
        sum += booking.cents;
    return sum;
}

QString laneName(int lane) {
    const std::map<int, QString> names{{SenderLane, Text::tr("Sender")},
                                       {DatabaseLane, Text::tr("Database")},
                                       {RelayLane, Text::tr("Relay")},
                                       {SubscriberLane, Text::tr("Subscriber")}};
    return names.contains(lane) ? names.at(lane) : fill(Text::tr("Worker %1"), lane);
}

QString clockText(Duration sinceStart) {
    const Instant at = startOfRun + sinceStart;
    const QString time = toRfc3339(at).mid(11, 12);
    const qint64 day = Zone().date(startOfRun).daysTo(Zone().date(at));
    return day == 0 ? time : fill("+%1d %2", day, time.left(8));
}

Table Run::table() const {
    Table made{{{Text::tr("Simulated time"), Column::Kind::Word},
                {Text::tr("Where"), Column::Kind::Word},
                {Text::tr("What")}},
               {}};
    for (const Beat& beat : beats) {
        const QString arrow = beat.kind == Beat::Kind::Lost ? " ✗ " : " → ";
        made.rows.push_back(
            {std::ssize(made.rows) + 1,
             {clockText(beat.at),
              laneName(beat.from) + (beat.to == beat.from ? QString() : arrow + laneName(beat.to)),
              beat.text}});
    }
    return made;
}

// Of what happened and when, but not of the words, which a translation would change.
QByteArray Run::digest() const {
    QByteArray bytes;
    for (const Beat& beat : beats)
        bytes += fill("%1 %2 %3 %4 %5 %6 %7\n", beat.at.count(), int(beat.kind), beat.from, beat.to,
                      int(beat.tone), beat.trueBalance, beat.effects)
                     .toLatin1();
    for (const Books::Booking& booking : evidence.books.bookings)
        bytes += fill("%1 %2\n", booking.event, booking.cents).toLatin1();
    for (const Mail& effect : evidence.effects)
        bytes += effect.id.toLatin1();
    return sha256({bytes});
}

QString Run::verdict() const {
    QStringList lines;
    for (const Violation& violation : violations)
        lines << fill("%1: %2", nameOf(violation.kind), violation.description);
    if (lines.isEmpty())
        lines << fill(Text::tr("No violation. The books hold %1. Messages that reached the subscriber: %2; "
                               "that took effect: %3."),
                      dollars(evidence.books.balance()).withCode(), evidence.messagesReceived,
                      evidence.effects.size());
    for (const Evidence::Sent& sent : evidence.sent)
        if (!sent.isAcknowledged && !sent.isRefused && !has(ViolationKind::EndlessRetry))
            lines << fill(Text::tr("The sender gave up on evt_%1 without ever hearing a success. Only "
                                   "reconciling would show that."),
                          sent.event.id);
    return lines.join(u'\n');
}

} // namespace hl::sim
