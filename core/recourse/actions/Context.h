#pragma once

#include "core/base/Random.h"
#include "core/recourse/actions/ActionRule.h"
#include "core/recourse/actions/Method.h"

namespace icr {

class Classifier;
class DrawBank;
class EmpiricalCdf;
class Formula;
class StepEvidence;
class Support;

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
    std::shared_ptr<const PerNode<EmpiricalCdf>> cdfs;
    /// If there is any, ICR makes only the changes that it shows to help.
    std::shared_ptr<const StepEvidence> evidence;
    /// Conditions on the model's variables, which every action must leave the person meeting.
    std::vector<std::shared_ptr<const Formula>> constraints;
    /// Whether a search takes the features in the order of their names, so that their order in the
    /// model has no part in a plan that it cannot prove.
    bool searchesByName = false;
    /// Those that cause the outcome in a rival graph. A robust plan of ICR may act on them too.
    std::vector<NodeId> rivalCauses;
    /// If there is one, no plan leads where it has nobody.
    std::shared_ptr<const Support> support;

    /// Null unless the feature is priced by effort. Levels without an order never are.
    const EmpiricalCdf* effortScale(NodeId node) const;

    /// The feature's rule for one person. While plans stay in the data, its soft bounds draw in to
    /// what is usual among people with much the same locked causes of it, such as their age. They
    /// never pass the median of everyone, and one at the end of the scale stays there.
    ActionRule ruleFor(const Values& person, NodeId node) const;

    double step(NodeId node) const
    {
        return rules[node].step ? *rules[node].step : defaultStep(summaries[node]);
    }
};

/// Of giving one of a person's features a new value.
double costOf(const Context& context, const Values& person, Change change);

/// What the method's confidence must reach. CE has no target, and aims at the threshold.
inline double aimOf(Method method, double target, const Context& context)
{
    return method == Method::Ce ? context.threshold : target;
}

} // namespace icr
