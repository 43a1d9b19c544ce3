#pragma once

#include <coroutine>
#include <exception>
#include <utility>

namespace hl::sim {

// A coroutine that starts when it is awaited or resumed. Destroying it where it stands is a crash:
// its open transaction rolls back, and nothing after that point ever runs.
class [[nodiscard]] Task {
public:
    struct promise_type {
        struct Return : std::suspend_always {
            std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> ended) noexcept {
                return ended.promise().caller;
            }
        };
        Task get_return_object() { return Task(std::coroutine_handle<promise_type>::from_promise(*this)); }
        std::suspend_always initial_suspend() { return {}; }
        Return final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() { error = std::current_exception(); }

        std::coroutine_handle<> caller = std::noop_coroutine();
        std::exception_ptr error;
    };

    explicit Task(std::coroutine_handle<promise_type> handle) : m_handle(handle) {}
    Task(Task&& other) noexcept : m_handle(std::exchange(other.m_handle, {})) {}
    Task(const Task&) = delete;
    Task& operator=(const Task&) = delete;
    Task& operator=(Task&&) = delete;
    ~Task() {
        if (m_handle)
            m_handle.destroy();
    }

    [[nodiscard]] bool await_ready() const { return m_handle.done(); }
    std::coroutine_handle<> await_suspend(std::coroutine_handle<> caller) {
        m_handle.promise().caller = caller;
        return m_handle;
    }
    void await_resume() const {
        if (m_handle.promise().error)
            std::rethrow_exception(m_handle.promise().error);
    }
    [[nodiscard]] std::coroutine_handle<> handle() const { return m_handle; }

private:
    std::coroutine_handle<promise_type> m_handle;
};

} // namespace hl::sim
