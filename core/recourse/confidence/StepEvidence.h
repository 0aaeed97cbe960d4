#pragma once

#include "core/recourse/actions/Context.h"

#include <map>
#include <mutex>

namespace icr {

class ActionSpace;

/// Two changes that no plan makes together. Setting the effect cuts the path by which the cause was
/// shown to help, so the cause would be changed for nothing.
struct Clash {
    NodeId cause{};
    /// Of the cause's new values.
    double low = 0;
    double high = 0;
    NodeId effect{};
};

/// Tells which changes a table shows to help. Made alone, such a change raises the person's chance
/// in 97.5% of the other models that the table allows. For an unusual person 85% is enough, if it
/// does so in 97.5% for someone typical. Threads may share one.
class StepEvidence {
public:
    explicit StepEvidence(std::vector<Context> others) : m_others(std::move(others)) {}

    const std::vector<Context>& others() const { return m_others; }

    /// The context's rules, narrowed for this person to such changes. A number is tried at a few
    /// places on each side, and keeps the longest run of them that helps.
    PerNode<ActionRule> narrow(const Context& context, const Values& person) const;

    /// Of each axis with its direct effects: where the change is no longer shown to help once the
    /// effect is held still. A number is tried at its farthest on each side.
    std::vector<Clash> clashes(const Context& context, const Values& person,
                               const ActionSpace& space) const;

private:
    /// By the change, and the effect that is held still.
    using Verdicts = std::map<std::tuple<NodeId, double, std::optional<NodeId>>, bool>;
    class ChangeTrials;
    class Judge;

    std::vector<Context> m_others;
    mutable std::mutex m_mutex;
    /// Of the last few people, since one person is searched for many times.
    mutable std::map<std::vector<double>, Verdicts> m_known;
    /// From `narrow` to `clashes`, which a search calls one after the other.
    mutable std::map<std::vector<double>, std::shared_ptr<ChangeTrials>> m_lent;
};

} // namespace icr
