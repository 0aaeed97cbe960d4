#pragma once

#include "core/lesson/Lesson.h"
#include "core/model/Model.h"

#include <stop_token>

namespace icr {

/// Applies the scene's settings to the project that it names. A fitted variable that loses an edge
/// is fitted again.
[[nodiscard]] Result<Project> stageProject(Project project, const Scene& scene,
                                           const std::stop_token& stop = {});

/// An empty value is a gap.
[[nodiscard]] Result<Action> changesOf(const Model& model, const std::vector<NamedValue>& named);
/// It needs every feature.
[[nodiscard]] Result<Values> personOf(const Model& model, const std::vector<NamedValue>& named);
std::vector<NamedValue> namedValuesOf(const Model& model, const Action& changes);
std::vector<NamedValue> namedValuesOf(const Model& model, const Values& person);

/// By its name, and not the outcome.
[[nodiscard]] Result<NodeId> findFeature(const Model& model, std::string_view name);

} // namespace icr
