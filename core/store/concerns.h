#pragma once

#include "store/transaction.h"

namespace hl {

using ConcernId = qint64;

enum class ConcernKind : quint8 { Held, Mismatch, WaitingVoid, Unbooked, DeadMessage, Late };
constexpr auto namesOf(ConcernKind /*unused*/) {
    return std::array{"held", "mismatch", "waiting-void", "unbooked", "dead-message", "late"};
}

enum class Action : quint8 { Settled, Retried, Posted, Dismissed };
constexpr auto namesOf(Action /*unused*/) {
    return std::array{"settled", "retried", "posted", "dismissed"};
}

// How a concern ended. `Settled` means that a later event did it.
struct Decision {
    Action action = Action::Settled;
    QString person;
    QString note;
    Position position = 0;
    Instant at;
};

// Something that needs attention until it has a decision.
struct Concern {
    ConcernKind kind = ConcernKind::Held;
    DeliveryId delivery = 0;
    EntryId entry = 0;
    QString detail;
    ConcernId id = 0;
    Instant raisedAt;
    QString event; // Its source and key.
    std::optional<Decision> decision;
};

// `waitsFor` lets a later event find the concern.
void appendConcern(Transaction& transaction, const Concern& concern, std::span<const Token> waitsFor = {});
void appendDecision(Transaction& transaction, ConcernId concern, const Decision& decision);

// Decided ones too.
std::vector<Concern> concernsWaitingFor(Transaction& transaction, std::span<const Token> tokens);

// In the order of `ids`, with the decisions made up to `position`.
std::vector<Concern> readConcerns(Store& store, std::span<const ConcernId> ids, Position position);
std::vector<ConcernId> openConcerns(Store& store, const Record& at);
std::vector<Concern> concernsAbout(Store& store, DeliveryId delivery, EntryId entry, const Record& at);

} // namespace hl
