#pragma once

#include <QTest>

#include <functional>
#include <map>
#include <memory>

namespace hl::test {

// By the path of their source.
std::map<QString, std::function<std::unique_ptr<QObject>()>>& suites();

// Registers a test class under its file's name.
template <class Suite>
struct Registered {
    explicit Registered(const char* file) {
        suites()[file] = [] { return std::make_unique<Suite>(); };
    }
};

// How many times to try something: few in CI, and many under tests/soak.
inline qint64 soakOr(qint64 quick, qint64 soak) {
    return qEnvironmentVariableIsSet("HOOKLEDGER_SOAK") ? soak : quick;
}

// The message of the `Thrown` that `work` throws, or a line saying that it threw none.
template <class Thrown>
QString thrown(const std::function<void()>& work) {
    try {
        work();
    } catch (const Thrown& error) {
        return QString::fromUtf8(error.what());
    }
    return "(nothing was thrown)";
}

} // namespace hl::test

#define TRY_HAS(text, part) QTRY_VERIFY2_WITH_TIMEOUT(QString(text).contains(part), qPrintable(text), 10'000)

#define VERIFY_HAS(text, part)                                                                                 \
    do {                                                                                                       \
        const QString& actualText = (text);                                                                    \
        QVERIFY2(actualText.contains(part), qPrintable(actualText));                                           \
    } while (false)
