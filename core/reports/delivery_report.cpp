#include "reports/delivery_report.h"

namespace hl {

Badge outcomeBadge(Outcome outcome) {
    const std::array<Badge, 6> badges{{{Text::tr("posted"), Tone::Good},
                                       {Text::tr("noted"), Tone::Quiet},
                                       {Text::tr("held"), Tone::Caution},
                                       {Text::tr("duplicate"), Tone::Repeat},
                                       {Text::tr("mismatch"), Tone::Conflict},
                                       {Text::tr("rejected"), Tone::Bad}}};
    return badges.at(size_t(outcome));
}

QString originWord(Origin origin) {
    return std::array{Text::tr("Live"), Text::tr("Replayed"), Text::tr("Composed"), Text::tr("Imported")}.at(
        size_t(origin));
}

QString deliveryResult(const Delivery& delivery) {
    if (!delivery.isKept)
        return fill(Text::tr("Only the last %1 rejected requests are kept."), grouped(keptRejections));
    if (delivery.outcome == Outcome::Duplicate)
        return fill(Text::tr("Copy of %1; booked nothing"), delivery.repeats);
    if (delivery.outcome == Outcome::Noted)
        return Text::tr("Nothing to book");
    if (delivery.outcome != Outcome::Posted)
        return delivery.cause;
    QStringList numbers;
    for (const EntryId entry : delivery.entries)
        numbers << asText(entry);
    return fill(numbers.size() == 1 ? Text::tr("Entry %1") : Text::tr("Entries %1"), numbers.join(", "));
}

std::vector<Column> deliveryColumns() {
    using enum Column::Kind;
    return {{Text::tr("No."), Number},  {Text::tr("Received"), Time}, {Text::tr("Outcome"), Status},
            {Text::tr("Source"), Word}, {Text::tr("Type"), Name},     {Text::tr("Key"), Name},
            {Text::tr("Result"), Prose}};
}

Row deliveryRow(const Delivery& delivery) {
    QString result = deliveryResult(delivery);
    if (delivery.origin != Origin::Live)
        result = fill("%1 · %2", result, originWord(delivery.origin));
    return {delivery.id,
            {delivery.id, delivery.isKept ? Cell(delivery.receivedAt) : Cell(), outcomeBadge(delivery.outcome),
             delivery.source, delivery.type, asText(delivery.key), result}};
}

Json deliveryJson(const Delivery& delivery) {
    return Json::object({{"delivery", delivery.id},
                         {"received_at", delivery.receivedAt},
                         {"source", delivery.source},
                         {"key", Json::orNull(asText(delivery.key))},
                         {"outcome", nameOf(delivery.outcome)},
                         {"entries", Json::array(delivery.entries)},
                         {"type", Json::orNull(delivery.type)},
                         {"origin", nameOf(delivery.origin)},
                         {"repeats", Json::orNull(delivery.repeats)},
                         {"status", delivery.reply.status},
                         {"reason", Json::orNull(delivery.cause)}});
}

std::array<qint64, 6> outcomeCounts(const Tally& tally) {
    return {tally.posted, tally.noted, tally.held, tally.duplicates, tally.mismatches, tally.rejected()};
}

} // namespace hl
