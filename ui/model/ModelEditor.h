#pragma once

#include "core/project/editing/Obstacles.h"
#include "ui/services/Services.h"

#include <deque>

namespace icr::ui {

/// Carries the Model workspace's edits to the document, in order. One that outdates a fitted
/// equation waits for the refit, which runs in the background, and the two make one undo step.
class ModelEditor : public QObject {
    Q_OBJECT

public:
    explicit ModelEditor(const Services& services, QObject* parent = nullptr);

    /// The document's project with the edits that still wait. Valid until the next edit.
    const Project& project() const { return *m_shown; }
    std::shared_ptr<const Project> snapshot() const { return m_shown; }
    bool isRefitting() const { return m_refit.isRunning(); }

    /// Gives the reason if the edit is refused. It may be run more than once.
    Result<void> apply(const QString& name, ProjectEdit edit, Merge merge = Merge::Never);
    /// Does nothing if the variable is gone.
    void change(const QString& name, VariableId id, std::function<void(ProjectVariable&)> change);
    /// Takes back the last edit that still waits, if there is one.
    void dropLastWaiting();
    void endGesture() { m_document.endGesture(); }

    /// `changed` is held back while nobody is watching.
    void setWatched(bool watched);

signals:
    void changed();
    /// An edit that waited has been dropped.
    void failed(const icr::Error& reason);

private:
    struct Waiting {
        QString name;
        ProjectEdit edit;
        Merge merge = Merge::Never;
    };

    void advance(std::optional<Project> firstEdited = {});
    void refit(Project edited, std::vector<VariableId> outdated);
    void publish();

    Document& m_document;
    std::shared_ptr<const Project> m_shown;
    std::deque<Waiting> m_waiting;
    bool m_watched = false;
    bool m_unannounced = true;
    JobSlot m_refit;
};

} // namespace icr::ui
