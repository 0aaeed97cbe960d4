#pragma once

#include "core/lesson/Lesson.h"
#include "ui/services/Services.h"

namespace icr::ui {

class PersonWorkspace;
class StudyWorkspace;

/// What the window shows, by value, for a job to make a scene of.
struct SceneOnShow {
    std::shared_ptr<const Project> project;
    /// Without its project.
    Scene scene;
    /// The features of the scene's row.
    std::vector<NamedValue> person;

    /// Without the table, the project's people are simulated.
    Scene withProject(bool withTable) const;
};

SceneOnShow sceneOnShow(const Services& services, PersonWorkspace& person,
                        const StudyWorkspace& study);

} // namespace icr::ui
