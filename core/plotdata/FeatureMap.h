#pragma once

#include "core/recourse/actions/Context.h"

#include <stop_token>

namespace icr {

struct MapSide {
    NodeId node{};
    double low = 0;
    double high = 1;
};

/// What setting two features would do for one person, on an even grid from corner to corner. Each
/// list runs row by row from the lowest values, and holds NaN where the model is not defined.
struct FeatureMap {
    MapSide across;
    MapSide up;
    std::size_t columns = 0;
    /// γ^ind and η^ind.
    std::vector<double> improvement;
    std::vector<double> acceptance;
    /// h, with nothing else changed.
    std::vector<double> score;
};

/// Spans most of the population and all of `wanted`, with a little room.
MapSide mapSideFor(const Context& context, NodeId node, std::span<const double> wanted);

/// Two different features, and at least two columns. Grid values are moved into each feature's
/// domain, but the action rules are ignored. Fails if it is cancelled.
[[nodiscard]] Result<FeatureMap> mapFeatures(const Context& context, const Values& person,
                                             MapSide across, MapSide up, std::size_t columns,
                                             const std::stop_token& stop = {});

} // namespace icr
