#pragma once

#include "core/recourse/confidence/Forecast.h"

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace icr {

/// Refuses what is no condition on the model's features.
[[nodiscard]] Result<std::vector<std::shared_ptr<const Formula>>>
parseConstraints(std::span<const std::string> texts, const Model& model);

/// One that names a gap is never broken.
bool breaks(const Values& person, const Formula& constraint);

/// The texts of the context's constraints that do not hold after an action. A variable that follows
/// counts with its mean, or its likeliest level. Doing nothing breaks none.
std::vector<std::string> unmetConstraints(Forecast& forecast, const Action& action);

} // namespace icr
