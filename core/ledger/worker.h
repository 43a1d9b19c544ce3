#pragma once

#include <QObject>
#include <QThread>

#include <functional>

namespace hl {

// A thread with an event loop, for objects that must be made, used and destroyed on one thread.
class Worker {
public:
    explicit Worker(const QString& name);
    Q_DISABLE_COPY_MOVE(Worker)
    ~Worker(); // Finishes what was posted.

    void post(std::function<void()> work);
    void call(const std::function<void()>& work); // Waits, and throws what `work` threw.

private:
    QThread m_thread;
    QObject m_context;
};

} // namespace hl
