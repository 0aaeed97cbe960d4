#pragma once

#include "core/lesson/Lesson.h"
#include "core/model/Model.h"

#include <stop_token>

namespace icr {

/// A scene with its project made and its names looked up.
struct StagedScene {
    /// Before the lesson's edits.
    std::shared_ptr<const Project> original;
    Project project;
    std::optional<Values> person;
    std::optional<Action> whatIf;
};

/// `original` saves reading the scene's project again. It may be null.
[[nodiscard]] Result<StagedScene> stageScene(const Scene& scene,
                                             std::shared_ptr<const Project> original,
                                             const std::stop_token& stop);

/// The first mistake that would otherwise show only when its step is played, perhaps in class.
[[nodiscard]] Result<void> rehearse(const Lesson& lesson, const std::stop_token& stop);

} // namespace icr
