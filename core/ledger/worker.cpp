#include "ledger/worker.h"

namespace hl {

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
    QMetaObject::invokeMethod(&m_context, std::move(work), Qt::QueuedConnection);
}

void Worker::call(const std::function<void()>& work) {
    std::exception_ptr error;
    const auto guarded = [&] {
        try {
            work();
        } catch (...) {
            error = std::current_exception();
        }
    };
    QMetaObject::invokeMethod(&m_context, guarded, Qt::BlockingQueuedConnection);
    if (error)
        std::rethrow_exception(error);
}

} // namespace hl
