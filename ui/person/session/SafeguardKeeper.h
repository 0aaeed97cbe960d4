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

    /// Starts anew if they no longer hold for this state of the project, or have failed.
    void follow(std::shared_ptr<const Project> project, std::shared_ptr<const Scenario> scenario);
    void forget();

    /// Never null. They are not whole while it is working.
    const std::shared_ptr<const Safeguards>& safeguards() const { return m_safeguards; }
    bool isWorking() const { return m_job.isRunning(); }

signals:
    void changed();

private:
    void take(Safeguards safeguards);

    std::shared_ptr<const Project> m_project;
    std::shared_ptr<const Safeguards> m_safeguards = std::make_shared<const Safeguards>();
    JobSlot m_job;
};

} // namespace icr::ui
