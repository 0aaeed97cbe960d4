#pragma once

#include "ui/jobs/JobControl.h"

#include <QElapsedTimer>
#include <QObject>
#include <QThreadPool>
#include <QTimer>

#include <map>
#include <optional>

namespace icr::ui {

enum class JobId : std::uint64_t {};

struct JobStatus {
    JobId id{};
    QString title;
    double seconds = 0;
    std::optional<double> progress;
    std::optional<double> secondsLeft;
    bool cancelling = false;
};

/// Runs work on background threads, and hands its results to the interface thread. Start work
/// through a JobSlot. The destructor stops every job and waits for it.
class JobRunner : public QObject {
    Q_OBJECT

public:
    /// Runs in the background, and returns what to do on the interface thread. It must not throw.
    using Work = std::function<std::function<void()>(JobControl&)>;

    JobRunner();
    ~JobRunner() override;

    JobId start(const QString& title, Work work);

    /// Asks the job to stop. What it then returns is still delivered.
    void cancel(JobId id);
    /// Asks the job to stop, and drops whatever it still posts or returns.
    void abandon(JobId id);

    bool isRunning(JobId id) const;
    /// Whether no job is left, abandoned ones included.
    bool isIdle() const { return m_jobs.empty(); }
    /// Those that are not abandoned, oldest first.
    std::vector<JobStatus> jobs() const;

signals:
    /// Each frame while there are jobs, and when one ends.
    void changed();

private:
    struct Job {
        QString title;
        std::shared_ptr<JobControl> control;
        QElapsedTimer clock;
        bool abandoned = false;
    };

    void deliverUpdates();
    void finish(JobId id, const std::function<void()>& deliver);

    std::map<JobId, Job> m_jobs;
    std::uint64_t m_started = 0;
    QTimer m_frames;
    QThreadPool m_threads;
};

} // namespace icr::ui
