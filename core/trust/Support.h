#pragma once

#include "core/project/document/Scenario.h"

#include <map>
#include <mutex>

namespace icr {

class Forecast;

/// Tells whether an action takes a person where the data has no one, so that the fitted equations
/// are guessing. Threads may share one.
class Support {
public:
    /// Of the scenario's people. Only worth making for a project with a table.
    explicit Support(const Scenario& scenario);

    /// A sentence for the user, or nothing. It warns if a value that the action sets or leads to is
    /// outside the range of the data. It also warns if, in the features acted on and the outcome's
    /// parents, the person ends up farther from anyone than 99% of people are from their nearest
    /// neighbour.
    std::optional<std::string> warning(Forecast& forecast, const Action& action) const;

private:
    using Features = std::vector<NodeId>;

    /// Squared, in standard deviations. Another level counts as one.
    double nearestDistance(const Values& point, const Features& features,
                           std::optional<std::size_t> except = std::nullopt) const;
    double usualDistance(const Features& features) const;

    Model m_model;
    PerNode<Summary> m_summaries;
    PerNode<std::vector<double>> m_columns;
    mutable std::mutex m_mutex;
    mutable std::map<Features, double> m_usual;
};

} // namespace icr
