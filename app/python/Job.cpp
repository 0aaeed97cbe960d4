#include "app/python/Job.h"

#include <pybind11/pybind11.h>

#include <utility>

namespace icr::python {

bool Job::attempt(const std::function<void()>& task)
{
    if (!m_raised) {
        try {
            task();
        } catch (...) {
            m_raised = std::current_exception();
            m_stop.request_stop();
        }
    }
    return !m_raised;
}

void Job::request(const std::function<void()>& task)
{
    std::unique_lock lock(m_mutex);
    std::future<bool> done;
    if (!m_ended) {
        done = m_requests.emplace_back(Request{&task}).done.get_future();
    }
    lock.unlock();
    m_changed.notify_one();
    if (!done.valid() || !done.get()) {
        throw std::runtime_error("the call of Python has ended");
    }
}

void Job::run(const std::function<void()>& work, const std::function<void()>& onTick)
{
    constexpr std::chrono::milliseconds tick(40);
    std::future<void> worker = std::async(std::launch::async, [&] {
        const std::unique_ptr<Job, void (*)(Job*)> end(this, [](Job* job) {
            const std::scoped_lock lock(job->m_mutex);
            job->m_ended = true;
            job->m_changed.notify_one();
        });
        work();
    });
    for (bool ended = false; !ended;) {
        std::deque<Request> requests;
        {
            const pybind11::gil_scoped_release released;
            std::unique_lock lock(m_mutex);
            m_changed.wait_for(lock, tick, [this] { return m_ended || !m_requests.empty(); });
            requests.swap(m_requests);
            ended = m_ended;
        }
        for (Request& own : requests) {
            own.done.set_value(attempt(*own.task));
        }
        attempt([&] {
            if (PyErr_CheckSignals() != 0) {
                throw pybind11::error_already_set();
            }
            onTick();
        });
    }
    if (m_raised) {
        std::rethrow_exception(std::exchange(m_raised, nullptr));
    }
    worker.get();
}

} // namespace icr::python
