#pragma once

#include "core/graph/CausalGraph.h"

namespace icr {

/// Whether adjusting for these gives the edge's total effect, which need not be an edge of the
/// graph, by the adjustment criterion of Shpitser, VanderWeele and Robins (2010).
bool isAdjustmentSet(const CausalGraph& graph, Edge effect, std::span<const NodeId> adjusted);

/// Such a set from which none can be left out, or nothing if there is no such set without the
/// unobserved (van der Zander, Liśkiewicz and Textor, 2014).
std::optional<std::vector<NodeId>> minimalAdjustment(const CausalGraph& graph, Edge effect,
                                                     std::span<const NodeId> unobserved = {});

} // namespace icr
