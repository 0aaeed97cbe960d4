#pragma once

#include "core/data/Summary.h"
#include "core/model/Model.h"

namespace icr {

enum class Permission { Any, Up, Down, Locked };

/// How a feature may be acted on. A locked feature still follows its parents.
struct ActionRule {
    /// For each unit of change. Any change of an unordered feature counts as one unit.
    double cost = 1;
    /// New values lie a whole number of steps from the person's own. None means defaultStep.
    std::optional<double> step;
    /// They limit new values only, never what a person starts with or what follows downstream.
    std::optional<double> min;
    std::optional<double> max;
    Permission change = Permission::Any;

    bool operator==(const ActionRule&) const = default;
};

/// 1 for whole numbers and levels, and otherwise a round tenth or so of the standard deviation.
double defaultStep(const Summary& values);

/// The rule that a fitted column starts with: cost per standard deviation (per change if it has
/// no order) and, for a number, the default step and bounds at the 1st and 99th percentile.
ActionRule defaultRule(ValueKind kind, const Summary& values);

[[nodiscard]] Result<void> validate(const ActionRule& rule, ValueKind kind);

} // namespace icr
