#pragma once

#include "core/data/TextTable.h"
#include "core/project/Project.h"

namespace icr {

struct FitOptions {
    /// A column that is also a node of the graph.
    std::string outcome;
    /// One of the outcome's values, or a comparison such as ">=10".
    std::string favourable;
    std::vector<std::string> locked;
};

struct GapCount {
    std::string column;
    std::size_t rows = 0;
};

struct FittedProject {
    Project project;
    std::size_t rowsUsed = 0;
    /// They stay in the project's table, but nothing is fitted on them.
    std::size_t rowsWithGaps = 0;
    /// Only columns that have some.
    std::vector<GapCount> gaps;
    /// Columns that the graph does not name. They are not kept.
    std::vector<std::string> unusedColumns;
};

/// Fits an equation and default action rules for each node of the graph, from the column of its
/// name. The classifier's threshold is left to match the share of unfavourable outcomes.
[[nodiscard]] Result<FittedProject> fitProject(const TextTable& table, const CausalGraph& graph,
                                               const FitOptions& options);

} // namespace icr
