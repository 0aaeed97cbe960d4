#pragma once

#include "core/base/Diagnostic.h"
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

/// The person after an action. A variable that follows has its mean, or its likeliest level.
Values valuesAfter(Forecast& forecast, const Action& action);

/// Whether the context has a rule about where an action leaves a person.
inline bool hasRulesAfter(const Context& context)
{
    return !context.constraints.empty() || context.support;
}

/// The constraints that do not hold after an action, and that it leaves the data. Doing nothing
/// breaks none.
std::vector<Diagnostic> rulesBrokenAfter(Forecast& forecast, const Action& action);

} // namespace icr
