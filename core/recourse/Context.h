#pragma once

#include "core/learn/Classifier.h"
#include "core/recourse/ActionRule.h"
#include "core/recourse/Method.h"
#include "core/recourse/Standing.h"
#include <cmath>

namespace icr {

class DrawBank;
class Formula;
class StepEvidence;

/// Everything that recourse depends on but the person. Threads may share one.
struct Context {
    Model model;
    std::shared_ptr<const Classifier> classifier;
    /// A score from here up is accepted.
    double threshold = 0.5;
    /// Valid for the model.
    PerNode<ActionRule> rules;
    /// The most variables that one action may change.
    std::optional<std::size_t> maxChanges;
    /// Of the population.
    PerNode<Summary> summaries;
    std::shared_ptr<const DrawBank> draws;
    /// Of the searches.
    Seed seed{};
    /// For effort. Without them, every feature is priced per unit.
    std::shared_ptr<const PerNode<Standing>> standings;
    /// If there is any, ICR makes only the changes that it shows to help.
    std::shared_ptr<const StepEvidence> evidence;
    /// Conditions on the model's variables, which every action must leave the person meeting.
    std::vector<std::shared_ptr<const Formula>> constraints;
    /// Whether a search takes the features in the order of their names, so that their order in the
    /// model has no part in a plan that it cannot prove.
    bool searchesByName = false;

    /// Null unless the feature is priced by effort. Levels without an order never are.
    const Standing* effortScale(NodeId node) const
    {
        const bool byEffort = standings && rules[node].pricing == Pricing::Effort &&
                              model.kind(node) != ValueKind::Unordered;
        return byEffort ? &(*standings)[node] : nullptr;
    }

    double step(NodeId node) const
    {
        return rules[node].step ? *rules[node].step : defaultStep(summaries[node]);
    }
};

/// Of giving one of a person's features a new value.
inline double costOf(const Context& context, const Values& person, Change change)
{
    if (const Standing* standing = context.effortScale(change.node)) {
        return context.rules[change.node].cost * standing->scale() *
               standing->effort(person[change.node], change.value);
    }
    const bool unordered = context.model.kind(change.node) == ValueKind::Unordered;
    return context.rules[change.node].cost *
           (unordered ? 1 : std::abs(change.value - person[change.node]));
}

/// What the method's confidence must reach. CE has no target, and aims at the threshold.
inline double aimOf(Method method, double target, const Context& context)
{
    return method == Method::Ce ? context.threshold : target;
}

} // namespace icr
