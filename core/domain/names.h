#pragma once

#include "domain/error.h"
#include "domain/text.h"

#include <optional>

namespace hl {

// An enum's words, as stored and printed. Each enum supplies `namesOf(Enum)`, in the order of its values.
template <class Enum>
const char* nameOf(Enum value) {
    return namesOf(value).at(static_cast<size_t>(value));
}

template <class Enum>
Enum named(const QByteArray& word) {
    const auto names = namesOf(Enum{});
    for (size_t i = 0; i < names.size(); ++i)
        if (word == names.at(i))
            return static_cast<Enum>(i);
    QStringList known;
    for (const char* name : names)
        known << name;
    throw BadInput(fill(Text::tr("\"%1\" is not one of: %2."), shortened(word), known.join(", ")));
}

} // namespace hl
