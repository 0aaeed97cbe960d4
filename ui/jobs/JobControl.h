#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <stop_token>
#include <utility>

namespace icr::ui {

/// What a job's work may use to talk to the interface. Any thread may call it.
class JobControl {
public:
    std::stop_token stop() const { return m_stop.get_token(); }
    bool stopped() const { return m_stop.stop_requested(); }

    /// The share that is done, from 0 to 1.
    void setProgress(double share) { m_progress = share; }
    void setProgress(std::size_t done, std::size_t total)
    {
        setProgress(static_cast<double>(done) / static_cast<double>(total));
    }

    /// Runs `update` on the interface thread at its next frame, unless a later one replaces it, or
    /// the job ends or is superseded first. This is how results appear while they are made.
    void post(std::function<void()> update)
    {
        const std::scoped_lock lock(m_mutex);
        m_update = std::move(update);
    }

private:
    friend class JobRunner;

    std::function<void()> takeUpdate()
    {
        const std::scoped_lock lock(m_mutex);
        return std::exchange(m_update, {});
    }

    std::stop_source m_stop;
    /// Negative while it is not known.
    std::atomic<double> m_progress = -1;
    std::mutex m_mutex;
    std::function<void()> m_update;
};

} // namespace icr::ui
