#include "reports/attention_report.h"

namespace hl {

Badge concernBadge(ConcernKind kind) {
    const std::array<Badge, 6> badges{{{Text::tr("held"), Tone::Caution},
                                       {Text::tr("mismatch"), Tone::Conflict},
                                       {Text::tr("void waiting"), Tone::Waiting},
                                       {Text::tr("unbooked"), Tone::Waiting},
                                       {Text::tr("dead message"), Tone::Bad},
                                       {Text::tr("late"), Tone::Caution}}};
    return badges.at(size_t(kind));
}

QString concernAdvice(ConcernKind kind) {
    const std::array advice{
        Text::tr("This event should move money, but booking it would have meant guessing. Nothing was booked. "
                 "Check it with the sender, then post it by hand or dismiss it."),
        Text::tr(
            "The sender used one key for two different things. Only the first copy counts, and this one booked "
            "nothing. If it was a second, real payment, post it by hand."),
        Text::tr(
            "The sender cancelled an event that is not in the books. The void takes effect by itself if that "
            "event arrives."),
        Text::tr(
            "Other events show that a customer paid, but the charge event that books it has not come. Check "
            "that the endpoint subscribes to charge.succeeded. If you post it by hand, a late charge event "
            "will not book it again."),
        Text::tr("The entry is in the books, but the subscriber never confirmed its message. Retry once the "
                 "subscriber is back."),
        Text::tr(
            "The entry is in the books, but not in the figures that were closed. The late-entries report shows "
            "the difference. Dismiss this once you have seen it, or reopen the period and close it again.")};
    return advice.at(size_t(kind));
}

QString describeDecision(const Decision& decision) {
    const std::array forms{Text::tr("Settled by itself%1. %2"), Text::tr("Retried by %1. %2"),
                           Text::tr("Posted by hand by %1: %2"), Text::tr("Dismissed by %1: %2")};
    return fill(forms.at(size_t(decision.action)), decision.person, decision.note).trimmed();
}

std::vector<Column> attentionColumns() {
    using enum Column::Kind;
    return {{Text::tr("Item"), Number},
            {Text::tr("Since"), Time},
            {Text::tr("Kind"), Status},
            {Text::tr("Event"), Name},
            {Text::tr("What happened"), Prose}};
}

Row attentionRow(const Concern& concern) {
    Badge badge = concernBadge(concern.kind);
    if (concern.decision)
        badge.tone = Tone::Quiet;
    return {concern.id,
            {concern.id, concern.raisedAt, badge, concern.event,
             concern.decision ? fill("%1 — %2", describeDecision(*concern.decision), concern.detail)
                              : concern.detail}};
}

Json attentionJson(const Concern& concern) {
    const std::optional<Decision>& decision = concern.decision;
    return Json::object({{"item", concern.id},
                         {"raised_at", concern.raisedAt},
                         {"kind", nameOf(concern.kind)},
                         {"delivery", Json::orNull(concern.delivery)},
                         {"entry", Json::orNull(concern.entry)},
                         {"detail", concern.detail},
                         {"decision", decision ? Json::object({{"action", nameOf(decision->action)},
                                                               {"at", decision->at},
                                                               {"by", Json::orNull(decision->person)},
                                                               {"note", Json::orNull(decision->note)}})
                                               : nullptr}});
}

} // namespace hl
