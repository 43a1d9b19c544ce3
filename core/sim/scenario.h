#pragma once

#include "domain/instant.h"
#include "domain/money.h"
#include "domain/names.h"
#include "senders/data_file.h"

#include <map>

namespace hl::sim {

// The steps that handlers are made of. A crash comes just before the step that it names.
enum class Stage : quint8 {
    Check,
    Begin,
    Key,
    Write,
    Mail,
    Commit,
    AfterCommit,
    SaveKey,
    Reply,
    Lease,
    Publish,
    Mark
};
constexpr auto namesOf(Stage /*unused*/) {
    return std::array{"check",        "begin",    "key",   "write", "mail",    "commit",
                      "after-commit", "save-key", "reply", "lease", "publish", "mark"};
}

enum class FaultKind : quint8 {
    LostRequest,
    LateRequest,
    Duplicate,
    Reorder,
    FreshTimestamp,
    LostReply,
    LateReply,
    SlowHandler,
    FailedCommit,
    Crash,
    ClockBack,
    SubscriberDown,
    LateMessage,
    DuplicateMessage,
    LostAck,
    LateAck,
};
constexpr auto namesOf(FaultKind /*unused*/) {
    return std::array{"lost-request", "late-request",    "duplicate",    "reorder",           "fresh-timestamp",
                      "lost-reply",   "late-reply",      "slow-handler", "failed-commit",     "crash",
                      "clock-back",   "subscriber-down", "late-message", "duplicate-message", "lost-ack",
                      "late-ack"};
}

// Tied to one attempt of one event and not to a time, so that it means the same for every handler,
// and adding one changes nothing that came before it.
struct Fault {
    FaultKind kind = FaultKind::LostRequest;
    int event = 1;
    int attempt = 1;            // Of the sender; or of publishing, for a fault on that side.
    Stage stage = Stage::Check; // For a crash.
    Duration gap{};             // For a duplicate: how long after the first it is sent.
    bool operator==(const Fault&) const = default;
};

struct SentEvent {
    int id = 1;
    Duration at{};
    qint64 cents = 0;
    int voids = 0; // The payment that this event undoes.
    bool hasKey = true;
    bool operator==(const SentEvent&) const = default;
};

struct Scenario {
    QString description;
    QString sender = "standard-webhooks";
    quint64 seed = 1;
    int workers = 1;
    bool subscriberDeduplicates = true;
    std::vector<SentEvent> events;
    std::vector<Duration> audits; // When someone writes the balance down.
    std::vector<Fault> faults;
    int randomEvents = 0;
    std::map<FaultKind, int> rates; // Percent, for each of an event's first attempts.

    // One of builtInScenarios(), or a file's path. Throws BadInput naming the field.
    static Scenario load(const QString& nameOrPath);
    static Scenario read(const DataField& root);
    [[nodiscard]] QByteArray toJson() const;

    // The same scenario with its random events and audits written out.
    [[nodiscard]] Scenario expanded() const;
    bool operator==(const Scenario&) const = default;
};

QStringList builtInScenarios();

// Every run begins here, two minutes before 14:02.
inline constexpr Instant startOfRun{std::chrono::sys_days(std::chrono::year(2025) / 3 / 4) +
                                    std::chrono::hours(14)};

Money dollars(qint64 cents);

} // namespace hl::sim
