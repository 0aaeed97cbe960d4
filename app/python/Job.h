#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <stop_token>

namespace icr::python {

/// Work that runs without the interpreter's lock, on threads of its own. Whatever it needs of
/// Python runs on the thread that started it, so a user's model sees that thread's settings, and is
/// never called twice at once.
class Job {
public:
    /// Returns when the work has ended, and calls `onTick` now and then. Ctrl+C, or an exception of
    /// Python, stops the work and is then thrown from here.
    void run(const std::function<void()>& work, const std::function<void()>& onTick);

    /// From any thread of the work. If Python has raised, it throws to end the work. The result
    /// must hold no object of Python.
    template <class Task>
    auto inPython(const Task& task)
    {
        std::optional<decltype(task())> result;
        request([&] { result.emplace(task()); });
        return *std::move(result);
    }
    void request(const std::function<void()>& task);

    std::stop_token stop() const { return m_stop.get_token(); }

private:
    struct Request {
        const std::function<void()>* task;
        /// Whether it succeeded.
        std::promise<bool> done;
    };

    bool attempt(const std::function<void()>& task);

    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<Request> m_requests;
    bool m_ended = false;
    std::stop_source m_stop;
    std::exception_ptr m_raised;
};

} // namespace icr::python
