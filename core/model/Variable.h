#pragma once

#include "core/kernels/Domain.h"

#include <optional>
#include <string>
#include <vector>

namespace icr {

/// What a model needs to know about one variable. Its parents are the names in its equation.
struct VariableDefinition {
    std::string name;
    std::string equation;
    /// For a categorical variable: whether its levels form a scale.
    bool ordered = true;
    /// Names for the values 0, 1, 2, ... of a binary or categorical variable. May be empty.
    std::vector<std::string> levels;
    /// For a numeric variable.
    Domain domain;
    /// Whether it is a formula of its parents. No action sets it, and it follows them even for CE.
    bool computed = false;
    /// Shared by binary variables of which at most one is 1, which move as one category.
    std::string category;
    /// Parents that the equation does not name, since it is about to be fitted on them.
    std::vector<std::string> newParents;
    /// If its gaps mean that it does not apply: what the equations of its effects read for one. No
    /// person has that value.
    std::optional<double> notApplicable;
    /// Of a fitted outcome: how unsure its score is, as a formula of its parents. See `Moderation`.
    std::string variance;

    bool operator==(const VariableDefinition&) const = default;
};

} // namespace icr
