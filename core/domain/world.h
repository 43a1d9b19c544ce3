#pragma once

#include "domain/instant.h"
#include "domain/names.h"

#include <array>
#include <functional>

namespace hl {

enum class CrashPoint : quint8 { BeforeCommit, AfterCommit, BeforePublish, AfterPublish };
constexpr auto namesOf(CrashPoint /*unused*/) {
    return std::array{"before-commit", "after-commit", "before-publish", "after-publish"};
}

Instant systemNow();
quint64 systemRandom();

// All that the engine takes from outside, so that a simulation can swap it and nothing else.
struct World {
    std::function<Instant()> now = systemNow;
    std::function<quint64()> random = systemRandom;
    std::function<void(CrashPoint)> reach = [](CrashPoint) {};

    // 128 random bits.
    [[nodiscard]] QByteArray newId() const;
};

// Long work calls this now and then with how far it is. It may throw Cancelled.
using Progress = std::function<void(qint64 done, qint64 total)>;
struct Cancelled : std::exception {};
inline void ignoreProgress(qint64 /*done*/, qint64 /*total*/) {}
// For one step of longer work, which takes `length` thousandths of it from `start`.
inline Progress partOf(const Progress& whole, qint64 start, qint64 length) {
    return
        [=](qint64 done, qint64 total) { whole(start + (length * done / std::max<qint64>(total, 1)), 1000); };
}

} // namespace hl
