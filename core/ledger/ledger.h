#pragma once

#include "store/transaction.h"

namespace hl {

// A ledger file open for writing, on the calling thread.
class Ledger {
public:
    explicit Ledger(const QString& path, World world = {},
                    std::chrono::milliseconds busyTimeout = Store::patience)
        : m_store(path, Access::Write, busyTimeout), m_world(std::move(world)) {}

    std::unique_ptr<Transaction> begin() {
        m_store.checkpointIfDue();
        return std::make_unique<Transaction>(m_store, m_world, m_cache);
    }

    // Runs `work` in one transaction, which is on disk when this returns. If anything throws, nothing is kept.
    template <class Work>
    auto write(const Work& work) {
        const std::unique_ptr<Transaction> transaction = begin();
        if constexpr (std::is_void_v<decltype(work(*transaction))>) {
            work(*transaction);
            transaction->commit();
        } else {
            auto result = work(*transaction);
            transaction->commit();
            return result;
        }
    }

    Store& store() { return m_store; }
    [[nodiscard]] const World& world() const { return m_world; }

private:
    Store m_store;
    World m_world;
    WriteCache m_cache;
};

} // namespace hl
