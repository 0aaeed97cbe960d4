#pragma once

#include "core/learn/Classifier.h"
#include "core/recourse/ActionRule.h"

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

} // namespace icr
