#pragma once

#include "sim/run.h"

namespace hl::sim {

// What a lesson asks the class to predict.
enum class Measure : quint8 { Entries, Balance, Requests, Effects, Messages, Audit };
constexpr auto namesOf(Measure /*unused*/) {
    return std::array{"entries", "balance", "requests", "effects", "messages", "audit"};
}

// A lesson file holds no right answer. Each choice has a value, and the run says which one it measured.
struct Lesson {
    struct Choice {
        QString text;
        QString value;
    };
    struct Listing {
        QString title;
        QString code;
    };
    QString title;
    QString story;
    Scenario scenario;
    HandlerKind handler = HandlerKind::Safe;
    std::optional<HandlerKind> beside;
    QString question;
    Measure measure = Measure::Entries;
    std::vector<Choice> choices;
    QString explanation;
    std::vector<Listing> listings;

    static Lesson load(const QString& path); // Throws BadInput naming the field.

    [[nodiscard]] QString measured(const Run& run) const;
    [[nodiscard]] std::optional<size_t> rightChoice(const Run& run) const;
};

QStringList builtInLessons(); // Their paths, in teaching order.

} // namespace hl::sim
