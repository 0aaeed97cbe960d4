#pragma once

#include "core/base/Diagnostic.h"
#include "core/project/document/Scenario.h"

namespace icr {

class Forecast;

/// Tells whether an action takes a person where the data has no one, so that the fitted equations
/// are guessing. Threads may share one.
class Support {
public:
    /// Of the scenario's people. Only worth making for a project with a table.
    explicit Support(const Scenario& scenario);

    /// It warns if a value that the action sets or leads to is
    /// outside the range of the data. It also warns if an equation on the way to the outcome is
    /// read at a combination of its parents that nobody has.
    std::optional<Diagnostic> extrapolation(Forecast& forecast, const Action& action) const;

private:
    using Features = std::vector<NodeId>;
    /// For each person, 1 or 0.
    using Rows = std::vector<std::uint8_t>;

    /// Those with the same level, or a number within so many standard deviations.
    Rows rowsLike(NodeId node, double value, double radius) const;
    /// Two parents, of which one has changed, whose values are common but never meet.
    Features unseenPair(NodeId node, const Values& before, const Values& after,
                        double radius) const;
    /// All parents with levels, if nearly everyone shares theirs with someone, but not this person.
    Features unseenLevels(NodeId effect, const Values& before, const Values& after) const;

    Model m_model;
    PerNode<Summary> m_summaries;
    PerNode<std::vector<double>> m_columns;
};

} // namespace icr
