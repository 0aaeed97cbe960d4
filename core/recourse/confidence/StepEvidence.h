#pragma once

#include "core/recourse/actions/Context.h"

#include <map>
#include <set>

namespace icr {

class ActionSpace;
struct PosteriorDraws;

/// Two variables that no plan sets together. Setting the effect cuts every path by which the cause
/// is shown to matter, so the cause would be changed for nothing.
struct Clash {
    NodeId cause{};
    NodeId effect{};
};

/// The tested arrows that the table does not show to matter.
///
/// It is the procedure of Benjamini and Hochberg (1995) at 4%, among the arrows into one variable.
/// Those whose cause a plan can move are one family and the others another, so that a strong effect
/// of age lends nothing to a weak one of a lever.
std::set<Edge> unshownArrows(const Model& model, const PerNode<ActionRule>& rules,
                             const std::map<Edge, double>& pValues);

/// Which causes a table shows to matter: those with a path of shown arrows to the outcome. That is
/// decided once, and holds for everyone. Immutable.
class StepEvidence {
public:
    StepEvidence(const Context& context, std::shared_ptr<const PosteriorDraws> posterior);

    const std::shared_ptr<const PosteriorDraws>& posterior() const { return m_posterior; }

    /// The context's rules, with every other cause locked.
    PerNode<ActionRule> narrow(const Context& context) const;

    /// Two that a constraint names together have none, since one may make room for the other.
    std::vector<Clash> clashes(const Context& context, const ActionSpace& space) const;

private:
    /// With `held` set to a value, so that no path leads through it.
    NodeSet shownCauses(const Model& model, std::optional<NodeId> held = std::nullopt) const;

    std::shared_ptr<const PosteriorDraws> m_posterior;
    std::set<Edge> m_unshown;
};

} // namespace icr
