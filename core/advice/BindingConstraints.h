#pragma once

#include "core/recourse/Recourse.h"

namespace icr {

/// An action rule that holds confidence down.
struct BindingConstraint {
    /// Together stands for all rules at once.
    enum class Rule {
        Lock,
        Direction,
        Min,
        Max,
        Cap,
        Together,
        LargestMove,
        Bans,
        Evidence,
        Constraints,
        Support
    };

    Rule rule = Rule::Lock;
    /// Whose rule it is. Meaningless for the cap and for all together.
    NodeId node{};
    /// The best that a search finds without the rule.
    Recommendation without;
};

/// Lifts each rule in turn for a person whose first target is out of reach, `reached` being their
/// best confidence. Gives the rules whose lifting reaches the target, cheapest first. If no single
/// one does, it gives all rules together, provided that they matter: with none, the limit is the
/// model's own. No rule on age, sex and the like is ever lifted: those are the variables whose
/// names say so, and the `given` ones.
std::vector<BindingConstraint> findBindingConstraints(const Context& context, const Values& person,
                                                      RecourseOptions options,
                                                      const Criterion& criterion, double reached,
                                                      const std::stop_token& stop = {},
                                                      const std::vector<NodeId>& given = {});

} // namespace icr
