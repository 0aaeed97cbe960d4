#pragma once

#include "core/data/Summary.h"
#include "core/model/Model.h"

namespace icr {

enum class RuleStyle {
    /// Priced by effort, with a smallest move of a quarter of a standard deviation and soft bounds
    /// at
    /// the 5th and 95th percentile. No move leads to a rare level, or to or from a non-answer.
    Realistic,
    /// Priced per unit, with bounds at the 1st and 99th percentile.
    Wide,
};

enum class Permission { Any, Up, Down, Locked };

enum class Pricing {
    PerUnit,
    /// By how far the move takes the person among the others: see `Standing`.
    Effort,
};

/// Moves that no action makes. An end that is not given stands for any value.
struct Ban {
    std::optional<double> from;
    /// Only a level can be ruled out as a target.
    std::optional<double> to;

    bool covers(double now, double next) const
    {
        return from.value_or(now) == now && to.value_or(next) == next;
    }
    auto operator<=>(const Ban&) const = default;
};

/// How a feature may be acted on. A locked feature still follows its parents.
struct ActionRule {
    /// For each unit of change. Any change of an unordered feature counts as one unit. Under
    /// effort, a cost of 1 for each standard deviation leaves the effort as it is.
    double cost = 1;
    /// New values lie a whole number of steps from the person's own. None means defaultStep.
    std::optional<double> step;
    /// They limit new values only, never what a person starts with or what follows downstream.
    std::optional<double> min;
    std::optional<double> max;
    Permission change = Permission::Any;
    Pricing pricing = Pricing::PerUnit;
    /// Of a move's length, in the feature's unit.
    std::optional<double> smallestMove;
    std::optional<double> largestMove;
    std::vector<Ban> never;
    /// The ends of the usual range. A bound that lies there is soft: see `hasSoftMin`.
    std::optional<double> usualMin;
    std::optional<double> usualMax;
    /// Of a number: the only values that it may be set to, rising. Empty if it may have any.
    std::vector<double> only;

    /// Someone beyond a soft bound may stop on the way in. If it is also the end of the scale, such
    /// as no cigarettes, anyone may go there, however short the move.
    bool hasSoftMin() const { return min && min == usualMin; }
    bool hasSoftMax() const { return max && max == usualMax; }
    bool bans(double now, double next) const;

    bool operator==(const ActionRule&) const = default;
};

/// 1 for whole numbers and levels, and otherwise a round tenth or so of the standard deviation.
double defaultStep(const Summary& values);

/// The wide rule for a fitted column: cost per standard deviation (per change if it has
/// no order) and, for a number, the default step and bounds at the 1st and 99th percentile.
ActionRule defaultRule(ValueKind kind, const Summary& values);

[[nodiscard]] Result<void> validate(const ActionRule& rule, ValueKind kind);

} // namespace icr
