#pragma once

#include "core/lesson/Answers.h"
#include "core/lesson/Rehearsal.h"
#include "ui/lessons/LessonText.h"
#include "ui/person/session/PersonCase.h"
#include "ui/services/Services.h"

#include <QPointer>

namespace icr::ui {

class PersonWorkspace;
class StudyWorkspace;

/// Puts the real workspaces into the state that a scene describes.
class Director : public QObject {
    Q_OBJECT

public:
    /// Gets what the workspaces show once they have settled.
    using Ready = std::function<void(const Result<Readings>&)>;

    Director(const Services& services, PersonWorkspace& person, StudyWorkspace& study);

    /// The first scene replaces the open project, which the user must have agreed to leave. Later
    /// ones are edits that can be undone. A call replaces any that is not ready yet.
    /// While `exercise` is given, what it fixes is held.
    void show(const Scene& scene, const Lesson* exercise, Ready ready);
    /// Changes nothing, and only waits.
    void read(Ready ready);
    /// Who and what is on show, once it has been read. With `planned`, the advice counts as the
    /// student's own plan.
    Attempt attempt(bool planned) const;
    /// The finished study on show, if it is the one that the scene asked for.
    std::shared_ptr<const StudyReport> ownStudy() const;
    /// Lets go of the project, which stays open.
    bool isReading() const { return m_staging.isRunning() || m_next; }
    void release();

signals:
    /// Someone else has opened a project in place of the lesson's.
    void projectLost();
    /// The project, the person or the plan is no longer the one that was last read.
    void readingOutdated();

private:
    void open(const Scene& scene, const StagedScene& staged);
    void perform(const Scene& scene, const StagedScene& staged);
    Result<void> showPage(const Scene& scene);
    void whenSettled(std::function<void()> next);
    void proceed();
    void keepClean();
    void followPlan();
    void outdate();
    void revealView();

    Services m_services;
    PersonWorkspace& m_person;
    StudyWorkspace& m_study;
    /// Both are null while no lesson has the project.
    std::shared_ptr<const Project> m_original;
    std::shared_ptr<const Project> m_staged;
    std::string m_projectName;
    std::optional<LessonStudy> m_studied;
    std::function<void()> m_next;
    std::optional<ShownPlan> m_read;
    /// Of the view that the scene names.
    QPointer<QWidget> m_tabs;
    JobSlot m_staging;
};

} // namespace icr::ui
