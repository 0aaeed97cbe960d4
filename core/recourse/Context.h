#pragma once

#include "core/learn/Classifier.h"
#include "core/recourse/ActionRule.h"
#include "core/recourse/Method.h"
#include <cmath>

namespace icr {

class DrawBank;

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

    double step(NodeId node) const
    {
        return rules[node].step ? *rules[node].step : defaultStep(summaries[node]);
    }
};

/// Of giving one of a person's features a new value.
inline double costOf(const Context& context, const Values& person, Change change)
{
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
