#pragma once

#include "domain/names.h"
#include "domain/request.h"
#include "domain/source.h"
#include "sim/run.h"

#include <QUrl>

namespace hl::probe {

enum class Check : quint8 {
    FirstDelivery,
    Repeat,
    ConcurrentDuplicates,
    FreshTimestamp,
    HangUpThenRetry,
    RepeatIsSuccess,
    SameKeyOtherAmount,
    MissingKey,
    BadSignature,
    StaleSignature,
    OutOfOrder
};
constexpr auto namesOf(Check /*unused*/) {
    return std::array{"first-delivery",        "repeat",
                      "concurrent-duplicates", "fresh-timestamp",
                      "hang-up-then-retry",    "repeat-is-success",
                      "same-key-other-amount", "missing-key",
                      "bad-signature",         "stale-signature",
                      "out-of-order"};
}

// What to send, where, and how to see what it did.
struct Plan {
    QUrl url;
    bool mayBeRemote = false;
    QString trustedCertificates; // A PEM file, besides the system's.
    QString kind = "generic";
    QByteArray mapping; // For a custom kind's signature.
    QByteArray secret;  // Empty for unsigned.
    Headers headers;

    // The developer's own event, and JSON pointers into it.
    QByteArray body;
    QStringList keyPointers;
    QString amountPointer;
    QString timePointer;

    QString effectsUrl; // {id} stands for the payment's id.
    QString effectsCommand;
    std::chrono::milliseconds patience{5000}; // For a handler that works in the background.
    std::vector<Check> only;                  // Empty for all.
};

enum class Result : quint8 { Pass, Fail, NotChecked };
constexpr auto namesOf(Result /*unused*/) {
    return std::array{"pass", "fail", "not-checked"};
}

struct Verdict {
    Check check = Check::FirstDelivery;
    Result result = Result::NotChecked;
    QString happened;
    std::vector<sim::Beat> beats;
    Duration took{};
    Check blamed = check; // A handler that doubles a plain repeat doubles everything, for that one reason.
};

// The diagram's columns, besides the sender's.
inline constexpr int endpointLane = 1;
inline constexpr int effectsLane = sim::DatabaseLane;

} // namespace hl::probe
