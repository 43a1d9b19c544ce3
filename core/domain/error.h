#pragma once

#include <QString>

#include <stdexcept>

namespace hl {

// Every message names its cause and can be shown to a user as it is.
class Error : public std::runtime_error {
public:
    explicit Error(const QString& message) : std::runtime_error(message.toStdString()) {}
    [[nodiscard]] QString message() const { return QString::fromUtf8(what()); }
};

// The request was understood and the ledger's rules forbid it. Nothing was written.
class Refusal : public Error {
public:
    using Error::Error;
};

// What was typed, sent or named cannot be read.
class BadInput : public Error {
public:
    using Error::Error;
};

// The disk, the database or the network failed.
class Failure : public Error {
public:
    using Error::Error;
};

} // namespace hl
