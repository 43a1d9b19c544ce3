#include "ledger/worker.h"

#include <future>

namespace hl {

Inbox::Inbox(QObject* owner) : m_bell(owner) {
    m_bell.setSingleShot(true);
    QObject::connect(&m_bell, &QTimer::timeout, owner, [this] {
        std::unique_lock lock(m_mutex);
        const auto gathered = std::exchange(m_work, {});
        lock.unlock();
        for (const auto& work : gathered)
            work();
    });
}

void Inbox::post(std::function<void()> work) {
    const std::scoped_lock lock(m_mutex);
    m_work.push_back(std::move(work));
    if (m_work.size() == 1)
        QMetaObject::invokeMethod(&m_bell, "start", Qt::QueuedConnection);
}

Worker::Worker(const QString& name) {
    m_thread.setObjectName(name);
    m_context.moveToThread(&m_thread);
    m_thread.start();
}

Worker::~Worker() {
    post([this] { m_thread.quit(); });
    m_thread.wait();
}

void Worker::post(std::function<void()> work) {
    m_inbox.post(std::move(work));
}

void Worker::call(const std::function<void()>& work) {
    const auto task = std::make_shared<std::packaged_task<void()>>(work);
    std::future<void> result = task->get_future();
    post([task] { (*task)(); });
    result.get();
}

} // namespace hl
