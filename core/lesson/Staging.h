#pragma once

#include "core/lesson/Lesson.h"
#include "core/model/Model.h"

#include <stop_token>

namespace icr {

/// Applies the scene's settings to the project that it names. A fitted variable that loses an edge
/// is fitted again.
[[nodiscard]] Result<Project> stageProject(Project project, const Scene& scene,
                                           const std::stop_token& stop = {});

/// By its name, and not the outcome.
[[nodiscard]] Result<NodeId> findFeature(const Model& model, std::string_view name);

} // namespace icr
