#pragma once

#include "domain/names.h"

#include <array>

namespace hl {

enum class Outcome : quint8 { Posted, Noted, Held, Duplicate, Mismatch, Rejected };
constexpr auto namesOf(Outcome /*unused*/) {
    return std::array{"posted", "noted", "held", "duplicate", "mismatch", "rejected"};
}

// How a delivery came to be sent. Stored with it for ever.
enum class Origin : quint8 { Live, Replayed, Composed, Imported };
constexpr auto namesOf(Origin /*unused*/) {
    return std::array{"live", "replayed", "composed", "imported"};
}

// Why a request is refused, with the HTTP status that says so.
class Rejection : public Error {
public:
    Rejection(int httpStatus, const QString& cause) : Error(cause), status(httpStatus) {}
    int status;
};

} // namespace hl
