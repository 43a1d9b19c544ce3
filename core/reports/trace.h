#pragma once

#include "domain/table.h"
#include "ledger/decisions.h"
#include "store/concerns.h"
#include "store/deliveries.h"

namespace hl {

// Something that can be selected, traced and linked to.
struct Link {
    enum class Kind : quint8 { None, Account, Entry, Delivery, Message, Concern };
    Kind kind = Kind::None;
    qint64 id = 0;
    Account account;

    bool operator==(const Link& other) const {
        return kind == other.kind && id == other.id && !(account < other.account) && !(other.account < account);
    }
};

struct TraceStep {
    Instant at;
    Tone tone = Tone::Quiet;
    QString title;
    QString detail;
    Link link;
    bool isLater = false; // It had not been recorded at the moment being looked at.
};

// One thing, and everything that led to it or came of it, in the order it was recorded.
struct Trace {
    QString title;
    Badge badge;
    QString summary;
    QString advice;
    std::vector<std::pair<QString, Cell>> facts;
    std::vector<TraceStep> steps;

    std::optional<Entry> entry; // As known now.
    DeliveryId delivery = 0;
    std::optional<Concern> concern; // Still open now.
    Suggestion suggestion;          // What posting it by hand might start from.
};

Trace traceOf(Store& store, const Link& link, const Moment& moment, Instant effectiveThrough = endOfTime);

} // namespace hl
