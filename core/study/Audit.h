#pragma once

#include "core/study/StudyResults.h"

namespace icr {

/// Quantiles, interpolated linearly between the sorted values.
struct CostDistribution {
    double mean = 0;
    double min = 0;
    double lowerQuartile = 0;
    double median = 0;
    double upperQuartile = 0;
    double max = 0;
};

/// One group under one arm.
struct GroupOutcome {
    /// Those who got an action that reaches the target, or who reach it without one.
    std::size_t reachable = 0;
    std::size_t acted = 0;
    /// Of those who acted.
    std::optional<CostDistribution> cost;
};

struct Group {
    std::string name;
    /// In all runs together. A table's row counts once for each run that drew it.
    std::size_t people = 0;
    /// One for each arm of the study.
    std::vector<GroupOutcome> arms;
};

/// The participants by their value before any action: a group for each level that occurs. Numbers
/// are cut into at most `bins` groups of about equal size, and equal values stay together.
std::vector<Group> audit(const ProjectResults& project, NodeId variable,
                         std::size_t bins = defaultAuditBins);

} // namespace icr
