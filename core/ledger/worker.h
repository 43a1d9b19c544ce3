#pragma once

#include <QObject>
#include <QThread>
#include <QTimer>
#include <mutex>

#include <functional>

namespace hl {

// Work for the thread that `owner` lives on, from any other. Whatever has gathered crosses in one event, and
// what is left when this is destroyed is dropped.
class Inbox {
public:
    explicit Inbox(QObject* owner);
    void post(std::function<void()> work);

private:
    QTimer m_bell;
    std::mutex m_mutex;
    std::vector<std::function<void()>> m_work;
};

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
    Inbox m_inbox{&m_context};
};

} // namespace hl
