#pragma once

#include "domain/table.h"
#include "sim/scenario.h"

namespace hl::sim {

enum class HandlerKind : quint8 {
    Safe,
    Naive,
    CheckThenAct,
    HashKey,
    ErrorOnDuplicate,
    SendBeforeCommit,
    SendAfterCommit,
    EditInPlace
};
constexpr auto namesOf(HandlerKind /*unused*/) {
    return std::array{"safe",
                      "naive",
                      "check-then-act",
                      "hash-key",
                      "error-on-duplicate",
                      "send-before-commit",
                      "send-after-commit",
                      "edit-in-place"};
}

enum class ViolationKind : quint8 {
    DoublePosting,
    LostPosting,
    GhostMessage,
    LostMessage,
    DoubleMessage,
    EndlessRetry,
    HistoryChanged
};
constexpr auto namesOf(ViolationKind /*unused*/) {
    return std::array{"double-posting", "lost-posting",  "ghost-message",  "lost-message",
                      "double-message", "endless-retry", "history-changed"};
}

struct Violation {
    ViolationKind kind = ViolationKind::DoublePosting;
    Money amount;
    QString description;
};

struct Mail {
    QString id;
    int event = 0;
    qint64 cents = 0;
};

// What a handler's database holds, in a form that is the same for every handler.
struct Books {
    struct Booking {
        int event = 0;
        qint64 cents = 0;
    };
    struct Owed {
        Mail mail;
        QString state; // Empty if the handler keeps no outbox.
    };
    QStringList keys;
    std::vector<Booking> bookings;
    std::vector<Owed> messages;

    [[nodiscard]] qint64 balance() const;
};

// Everything the checker is told. Which handler ran is not part of it.
struct Evidence {
    struct Sent {
        SentEvent event;
        int requests = 0;
        int errors = 0;
        bool isAcknowledged = false;
        bool isRefused = false;
    };
    struct Audit {
        Instant about;
        qint64 answerThen = 0;
        qint64 answerNow = 0;
    };
    std::vector<Sent> sent;
    Books books;
    std::vector<Mail> effects; // What the subscriber acted on.
    int messagesReceived = 0;
    std::vector<Audit> audits;
};

// The columns of the diagram: the sender, the workers from 1, and these three.
enum Lane : quint8 { SenderLane = 0, DatabaseLane = 10, RelayLane = 11, SubscriberLane = 12 };
QString laneName(int lane);

// One thing that happened.
struct Beat {
    enum class Kind : quint8 { Note, Arrow, Lost, Late, Wait, Begin, Commit, Rollback, Crash, Restart };
    Kind kind = Kind::Note;
    int from = SenderLane;
    int to = SenderLane;
    QString text;
    Tone tone = Tone::Quiet;
    std::optional<Stage> stage;
    std::vector<Fault> forks; // What could be made to go wrong here.

    Duration at{};
    qint64 trueBalance = 0;
    size_t effects = 0;
    std::shared_ptr<const Books> books; // As committed; only in a detailed run.
};

struct Run {
    HandlerKind handler = HandlerKind::Safe;
    Scenario scenario; // With every random event and fault written out, so that it gives this run again.
    std::vector<Beat> beats;
    Evidence evidence;
    std::vector<Violation> violations;
    std::map<int, QString> realLanes; // Set for a real exchange, which has its own parties and the real clock.

    [[nodiscard]] bool has(ViolationKind kind) const {
        return std::ranges::count(violations, kind, &Violation::kind) > 0;
    }
    [[nodiscard]] Table table() const;
    [[nodiscard]] QByteArray digest() const;
    [[nodiscard]] QString verdict() const;
};

// "14:00:05.012", or "+2d 03:10:00" once the first day is over.
QString clockText(Duration sinceStart);

} // namespace hl::sim
