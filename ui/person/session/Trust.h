#pragma once

#include "core/trust/Bootstrap.h"
#include "core/trust/Support.h"
#include "ui/jobs/JobSlot.h"
#include "ui/person/session/PersonCase.h"

namespace icr::ui {

/// Makes and keeps what says how far a fitted project's plans can be trusted.
class Trust : public QObject {
    Q_OBJECT

public:
    /// Each is null until it is made, and where there is nothing to make it from.
    struct Tools {
        std::shared_ptr<const ModelRefits> refits;
        std::shared_ptr<const Support> support;
    };

    explicit Trust(JobRunner& jobs) : m_job(jobs) {}

    /// Starts anew, unless the equations and the people are those that it has worked on.
    void follow(const PersonCase& person);
    void forget();

    const Tools& tools() const { return m_tools; }
    bool isWorking() const { return m_job.isRunning(); }

signals:
    void changed();

private:
    std::shared_ptr<const Project> m_project;
    Tools m_tools;
    JobSlot m_job;
};

} // namespace icr::ui
