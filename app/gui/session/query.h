#pragma once

#include "domain/world.h"
#include "store/store.h"

#include <QObject>
#include <QPointer>
#include <QThread>

#include <condition_variable>
#include <deque>
#include <mutex>

namespace hl::gui {

// Threads that do the window's reading and other slow work. Each opens its own connection on first use.
class Readers {
public:
    using OpenStore = std::function<Store&()>;

    explicit Readers(QString path = {}, Access access = Access::Read, int threads = 1);
    Q_DISABLE_COPY_MOVE(Readers)
    ~Readers();

    void submit(std::function<void(const OpenStore&)> job);
    [[nodiscard]] bool isStopping() const { return m_isStopping; }

private:
    void loop();

    QString m_path;
    Access m_access;
    std::mutex m_mutex;
    std::condition_variable m_hasWork;
    std::deque<std::function<void(const OpenStore&)>> m_jobs;
    std::atomic<bool> m_isStopping = false;
    std::vector<std::unique_ptr<QThread>> m_threads;
};

// One line of background work, with one job running at a time. A job that is still waiting is replaced by
// a newer one, so a fast drag costs only as many queries as can be answered.
class Query : public QObject {
    Q_OBJECT
public:
    explicit Query(Readers& readers) : m_readers(&readers) {}
    Q_DISABLE_COPY_MOVE(Query)
    ~Query() override { cancel(); }

    // `work(store, progress)`, or `work(progress)` if it needs no ledger, runs on a reader and must use only
    // what it has captured by value. `done(result)` runs on this thread, unless cancelled or destroyed first.
    template <class Work, class Done>
    void run(Work work, Done done) {
        start([work = std::move(work), done = std::move(done)](const Readers::OpenStore& open,
                                                               const Progress& progress) {
            if constexpr (std::invocable<Work, Store&, const Progress&>)
                return Handover([done, result = work(open(), progress)] { done(result); });
            else
                return Handover([done, result = work(progress)] { done(result); });
        });
    }

    void cancel();
    [[nodiscard]] bool isBusy() const { return m_cancelled != nullptr; }

signals:
    void progressed(qint64 done, qint64 total);
    void ended();
    void failed(const QString& message);

private:
    using Handover = std::function<void()>;
    using Job = std::function<Handover(const Readers::OpenStore&, const Progress&)>;
    void start(Job job);
    void finish(const Handover& handover);

    Readers* m_readers;
    Job m_waiting;
    std::shared_ptr<std::atomic<bool>> m_cancelled;
};

// Runs `work` on the window's thread, from any thread, unless `guard` has been destroyed by then.
void onWindowThread(const QPointer<QObject>& guard, std::function<void()> work);

} // namespace hl::gui
