#pragma once

#include "ledger/ledger.h"

#include <QThread>

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>

namespace hl {

// The writer thread. It takes whatever is waiting and commits it together, so that many jobs share one sync
// and a lone job waits for nothing.
class Writer {
public:
    struct Job {
        // May run more than once: when another job in its batch throws, the batch starts over without that one.
        std::function<void(Transaction&)> work;
        // On the writer thread, after the commit is on disk, or with what went wrong.
        std::function<void(std::exception_ptr)> done;
        qsizetype bytes = 0;
    };

    explicit Writer(const QString& path, const World& world = {}); // Throws what opening the file throws.
    Q_DISABLE_COPY_MOVE(Writer)
    ~Writer(); // Finishes what is queued.

    // From any thread. When the queue is full, `done` is called at once with a Failure.
    void submit(Job job);

    // Blocks until `work` is committed, and throws what it threw.
    void wait(std::function<void(Transaction&)> work);

    // Blocks until every job submitted so far has had its `done` called.
    void waitUntilIdle();

    // Why the last commit failed. Empty once one succeeds.
    [[nodiscard]] QString trouble() const;
    [[nodiscard]] Instant lastRecordedAt() const { return m_lastRecordedAt; }

private:
    void loop(Ledger& ledger);
    void commit(Ledger& ledger, std::vector<Job>& batch);

    mutable std::mutex m_mutex;
    std::condition_variable m_hasWork;
    std::condition_variable m_hasFinished;
    std::deque<Job> m_queue;
    qsizetype m_queuedBytes = 0;
    qint64 m_submitted = 0;
    qint64 m_finished = 0;
    bool m_isStopping = false;
    QString m_trouble;
    std::atomic<Instant> m_lastRecordedAt;
    std::unique_ptr<QThread> m_thread;
};

// The message of what a job threw.
QString messageOf(const std::exception_ptr& error);

} // namespace hl
