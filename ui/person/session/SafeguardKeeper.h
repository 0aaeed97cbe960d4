#pragma once

#include "core/advice/Safeguards.h"
#include "ui/jobs/JobSlot.h"
#include "ui/person/session/PersonCase.h"

namespace icr::ui {

/// Makes a project's safeguards in the background, and keeps them for as long as they hold.
class SafeguardKeeper : public QObject {
    Q_OBJECT

public:
    explicit SafeguardKeeper(JobRunner& jobs) : m_job(jobs) {}

    /// Starts anew if the model has changed, or the last refits failed.
    void follow(const PersonCase& person);
    void forget();

    /// They lack the refits while it is working.
    const Safeguards& safeguards() const { return m_safeguards; }
    bool isWorking() const { return m_job.isRunning(); }

signals:
    void changed();

private:
    void take(Safeguards safeguards);

    std::shared_ptr<const Project> m_project;
    Safeguards m_safeguards;
    JobSlot m_job;
};

} // namespace icr::ui
