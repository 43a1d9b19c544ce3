#include "ledger/writer.h"

#include <QDeadlineTimer>

namespace hl {

namespace {
constexpr size_t maxBatch = 512;
constexpr std::chrono::microseconds staysAwakeFor{300};
constexpr size_t maxQueuedJobs = 4096;
constexpr qsizetype maxQueuedBytes = qsizetype(256) << 20;
} // namespace

QString messageOf(const std::exception_ptr& error) {
    try {
        std::rethrow_exception(error);
    } catch (const std::exception& thrown) {
        return QString::fromUtf8(thrown.what());
    }
}

Writer::Writer(const QString& path, const World& world) {
    const auto opened = std::make_shared<std::promise<void>>();
    m_thread.reset(QThread::create([this, opened, path, world] {
        std::optional<Ledger> ledger;
        try {
            ledger.emplace(path, world);
            m_lastRecordedAt = lastRecord(ledger->store()).recordedAt;
        } catch (...) {
            opened->set_exception(std::current_exception());
            return;
        }
        opened->set_value();
        loop(*ledger);
    }));
    m_thread->setObjectName("writer");
    m_thread->start();
    try {
        opened->get_future().get();
    } catch (...) {
        m_thread->wait();
        throw;
    }
}

Writer::~Writer() {
    {
        const std::scoped_lock lock(m_mutex);
        m_isStopping = true;
    }
    m_hasWork.notify_one();
    m_thread->wait();
}

void Writer::submit(Job job) {
    std::unique_lock lock(m_mutex);
    if (m_queue.size() >= maxQueuedJobs || m_queuedBytes > maxQueuedBytes) {
        lock.unlock();
        job.done(std::make_exception_ptr(Failure(Text::tr("Too many writes are waiting."))));
        return;
    }
    m_queuedBytes += job.bytes;
    ++m_submitted;
    m_queue.push_back(std::move(job));
    lock.unlock();
    m_hasWork.notify_one();
}

void Writer::wait(std::function<void(Transaction&)> work) {
    const auto result = std::make_shared<std::promise<std::exception_ptr>>();
    submit({std::move(work), [result](const std::exception_ptr& error) { result->set_value(error); }});
    if (const std::exception_ptr error = result->get_future().get())
        std::rethrow_exception(error);
}

void Writer::waitUntilIdle() {
    std::unique_lock lock(m_mutex);
    m_hasFinished.wait(lock, [this, goal = m_submitted] { return m_finished >= goal; });
}

QString Writer::trouble() const {
    const std::scoped_lock lock(m_mutex);
    return m_trouble;
}

void Writer::loop(Ledger& ledger) {
    for (qint64 taken = 0;;) {
        std::vector<Job> batch;
        {
            std::unique_lock lock(m_mutex);
            m_finished += taken;
            m_hasFinished.notify_all();
            // Waking a thread costs a lone sender a sixth of its time, so stay up for its next request.
            for (const QDeadlineTimer awake(staysAwakeFor, Qt::PreciseTimer);
                 taken == 1 && m_queue.empty() && !awake.hasExpired(); lock.lock()) {
                lock.unlock();
                QThread::yieldCurrentThread();
            }
            m_hasWork.wait(lock, [this] { return m_isStopping || !m_queue.empty(); });
            for (; !m_queue.empty() && batch.size() < maxBatch; m_queue.pop_front()) {
                m_queuedBytes -= m_queue.front().bytes;
                batch.push_back(std::move(m_queue.front()));
            }
        }
        if (batch.empty())
            return;
        taken = std::ssize(batch);
        commit(ledger, batch);
    }
}

void Writer::commit(Ledger& ledger, std::vector<Job>& batch) {
    while (!batch.empty()) {
        size_t running = batch.size();
        std::exception_ptr error;
        try {
            ledger.write([&](Transaction& transaction) {
                for (running = 0; running < batch.size(); ++running) {
                    batch[running].work(transaction);
                    transaction.seal();
                }
                m_lastRecordedAt = transaction.head().recordedAt;
                ledger.world().reach(CrashPoint::BeforeCommit);
            });
            ledger.world().reach(CrashPoint::AfterCommit);
        } catch (const DatabaseFailure&) {
            error = std::current_exception();
            running = batch.size();
        } catch (...) {
            error = std::current_exception();
        }
        if (running < batch.size()) {
            batch[running].done(error);
            batch.erase(batch.begin() + std::ptrdiff_t(running));
            continue;
        }
        {
            const std::scoped_lock lock(m_mutex);
            m_trouble = error ? messageOf(error) : QString();
        }
        for (const Job& job : std::exchange(batch, {}))
            job.done(error);
    }
}

} // namespace hl
