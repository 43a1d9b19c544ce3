#include "gui/session/query.h"

#include "domain/text.h"

namespace hl::gui {

Readers::Readers(QString path, Access access, int threads) : m_path(std::move(path)), m_access(access) {
    for (int i = 0; i < threads; ++i) {
        m_threads.emplace_back(QThread::create([this] { loop(); }));
        m_threads.back()->setObjectName("reader");
        m_threads.back()->start();
    }
}

Readers::~Readers() {
    {
        const std::scoped_lock lock(m_mutex);
        m_isStopping = true;
    }
    m_hasWork.notify_all();
    for (const auto& thread : m_threads)
        thread->wait();
}

void Readers::submit(std::function<void(const OpenStore&)> job) {
    const std::scoped_lock lock(m_mutex);
    m_jobs.push_back(std::move(job));
    m_hasWork.notify_one();
}

void Readers::loop() {
    std::optional<Store> store;
    const OpenStore open = [&]() -> Store& {
        return store && !store->isOutdated() ? *store : store.emplace(m_path, m_access);
    };
    for (;;) {
        std::unique_lock lock(m_mutex);
        m_hasWork.wait(lock, [this] { return m_isStopping || !m_jobs.empty(); });
        if (m_isStopping)
            return;
        const auto job = std::move(m_jobs.front());
        m_jobs.pop_front();
        lock.unlock();
        job(open);
    }
}

void onWindowThread(const QPointer<QObject>& guard, std::function<void()> work) {
    const auto guarded = [guard, work = std::move(work)] {
        if (guard)
            work();
    };
    QMetaObject::invokeMethod(QCoreApplication::instance(), guarded, Qt::QueuedConnection);
}

void Query::cancel() {
    m_waiting = nullptr;
    if (m_cancelled)
        *m_cancelled = true;
}

void Query::start(Job job) {
    if (isBusy()) {
        m_waiting = std::move(job);
        return;
    }
    m_cancelled = std::make_shared<std::atomic<bool>>(false);
    m_readers->submit([this, readers = m_readers, guard = QPointer<QObject>(this), job = std::move(job),
                       cancelled = m_cancelled](const Readers::OpenStore& open) {
        std::chrono::steady_clock::time_point nextReport;
        const Progress progress = [&](qint64 done, qint64 total) {
            if (*cancelled || readers->isStopping())
                throw Cancelled();
            if (const auto now = std::chrono::steady_clock::now(); now >= nextReport) {
                nextReport = now + std::chrono::milliseconds(50);
                onWindowThread(guard, [=, this] {
                    if (!*cancelled)
                        emit progressed(done, total);
                });
            }
        };
        Handover handover;
        try {
            handover = job(open, progress);
        } catch (const std::exception& error) {
            handover = [this, message = asText(error.what())] { emit failed(message); };
        }
        onWindowThread(guard, [this, handover = std::move(handover)] { finish(handover); });
    });
}

void Query::finish(const Handover& handover) {
    const bool wasCancelled = *std::exchange(m_cancelled, {});
    if (m_waiting)
        start(std::exchange(m_waiting, {}));
    emit ended();
    if (!wasCancelled)
        handover();
}

} // namespace hl::gui
