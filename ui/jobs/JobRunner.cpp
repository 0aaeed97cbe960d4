#include "ui/jobs/JobRunner.h"
#include "ui/jobs/FreedMemory.h"

namespace icr::ui {

JobRunner::JobRunner()
{
    limitIdleMemory();
    // More threads than cores, so that a quick job never queues behind slow ones.
    m_threads.setMaxThreadCount(32);
    m_frames.setInterval(33);
    connect(&m_frames, &QTimer::timeout, this, &JobRunner::deliverUpdates);
}

JobRunner::~JobRunner()
{
    for (const auto& [id, job] : m_jobs) {
        job.control->m_stop.request_stop();
    }
    m_threads.waitForDone();
}

JobId JobRunner::start(const QString& title, Work work)
{
    const JobId id{++m_started};
    Job& job = m_jobs[id] = {title, std::make_shared<JobControl>()};
    job.clock.start();
    m_threads.start([this, id, control = job.control, work = std::move(work), clock = job.clock] {
        QMetaObject::invokeMethod(
            this, [this, id, deliver = work(*control)] { finish(id, deliver); },
            Qt::QueuedConnection);
        if (constexpr int longJob = 200; clock.elapsed() > longJob) {
            releaseFreedMemory();
        }
    });
    if (!m_frames.isActive()) {
        m_frames.start();
    }
    return id;
}

void JobRunner::cancel(JobId id)
{
    if (const auto job = m_jobs.find(id); job != m_jobs.end()) {
        job->second.control->m_stop.request_stop();
    }
}

void JobRunner::abandon(JobId id)
{
    cancel(id);
    if (const auto job = m_jobs.find(id); job != m_jobs.end()) {
        job->second.abandoned = true;
    }
}

bool JobRunner::isRunning(JobId id) const
{
    const auto job = m_jobs.find(id);
    return job != m_jobs.end() && !job->second.abandoned;
}

std::vector<JobStatus> JobRunner::jobs() const
{
    std::vector<JobStatus> result;
    for (const auto& [id, job] : m_jobs) {
        if (job.abandoned) {
            continue;
        }
        JobStatus& status = result.emplace_back(JobStatus{id, job.title});
        status.seconds = static_cast<double>(job.clock.elapsed()) / 1000;
        status.cancelling = job.control->stopped();
        if (const double share = job.control->m_progress; share >= 0) {
            status.progress = std::min(share, 1.0);
            if (share > 0.01 && status.seconds > 0.5) {
                status.secondsLeft = status.seconds * (1 / *status.progress - 1);
            }
        }
    }
    return result;
}

void JobRunner::deliverUpdates()
{
    // An update may start or abandon jobs, so each is looked up afresh.
    for (const JobStatus& status : jobs()) {
        if (!isRunning(status.id)) {
            continue;
        }
        if (const auto update = m_jobs.at(status.id).control->takeUpdate()) {
            update();
        }
    }
    emit changed();
}

void JobRunner::finish(JobId id, const std::function<void()>& deliver)
{
    const bool wanted = isRunning(id);
    m_jobs.erase(id);
    if (wanted) {
        deliver();
    }
    if (m_jobs.empty()) {
        m_frames.stop();
    }
    emit changed();
}

} // namespace icr::ui
