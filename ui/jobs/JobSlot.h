#pragma once

#include "core/base/Result.h"
#include "ui/jobs/JobRunner.h"

namespace icr::ui {

/// A place for one job at a time. Starting another, or destroying the slot, stops the job and
/// drops its results, so they never overwrite newer ones or reach an owner that is gone.
/// The runner must outlive it.
class JobSlot {
public:
    explicit JobSlot(JobRunner& runner) : m_runner(runner) {}
    JobSlot(const JobSlot&) = delete;
    JobSlot& operator=(const JobSlot&) = delete;
    ~JobSlot() { abandon(); }

    /// `work(JobControl&)` runs in the background and returns a Result. It may outlive the slot, so
    /// it reads only what it holds by value. `done(Result)` and posted updates run on the interface
    /// thread, and may use the slot's owner.
    template <class Work, class Done>
    void start(const QString& title, Work work, Done done)
    {
        using Value = std::invoke_result_t<Work&, JobControl&>;
        abandon();
        m_id = m_runner.start(
            title,
            [work = std::move(work),
             done = std::move(done)](JobControl& control) mutable -> std::function<void()> {
                std::shared_ptr<Value> value;
                try {
                    value = std::make_shared<Value>(work(control));
                } catch (const std::bad_alloc&) {
                    value = std::make_shared<Value>(fail("there is not enough memory for this"));
                } catch (const std::exception& problem) {
                    value = std::make_shared<Value>(fail("internal error: {}", problem.what()));
                }
                return [value, done]() mutable { done(std::move(*value)); };
            });
    }

    /// As the user's Cancel: `done` still gets what the work returns.
    void cancel() { m_runner.cancel(m_id); }
    void abandon() { m_runner.abandon(m_id); }
    bool isRunning() const { return m_runner.isRunning(m_id); }

private:
    JobRunner& m_runner;
    JobId m_id{};
};

} // namespace icr::ui
