#pragma once

#include "core/base/Diagnostic.h"
#include "core/base/Random.h"
#include "core/data/Table.h"
#include "core/graph/Diagram.h"
#include "core/project/fitting/FitControl.h"

#include <span>

namespace icr {

/// What is known before the table is looked at. Nodes are the places of columns.
struct PriorKnowledge {
    /// For each column, or for none. Nothing causes a column of an earlier tier, not even through
    /// others.
    std::vector<std::optional<std::size_t>> tiers;
    std::vector<Edge> required;
    std::vector<Edge> forbidden;
};

struct SuggestOptions {
    std::size_t resamples = 40;
    Seed seed{1};
    /// Of the columns' table.
    Weighting weighting;
};

struct SuggestedEdge {
    /// Undirected where neither the table nor the knowledge tells the direction.
    DiagramEdge edge;
    /// The share of bootstrap resamples whose graph joins the two, in any direction.
    std::optional<double> support;
};

struct GraphSuggestion {
    /// With the required ones.
    std::vector<SuggestedEdge> edges;
    /// Sentences about the rows and columns that were used.
    std::vector<Diagnostic> notes;
};

inline constexpr std::string_view suggestionCaveat =
    "A suggestion is a hypothesis. It assumes that no common cause is hidden, and other graphs may "
    "fit the table as well: check each arrow against what you know.";

/// Refuses knowledge that contradicts itself, and says where.
[[nodiscard]] Result<void> checkKnowledge(std::span<const std::string> names,
                                          const PriorKnowledge& knowledge);

/// The equivalence class that scores best. The result does not depend on the threads. Fails if it
/// is cancelled.
[[nodiscard]] Result<GraphSuggestion> suggestGraph(std::span<const Column> columns,
                                                   const PriorKnowledge& knowledge,
                                                   const SuggestOptions& options = {},
                                                   const FitControl& control = {});

} // namespace icr
