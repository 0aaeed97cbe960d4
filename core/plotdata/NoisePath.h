#pragma once

#include "core/advice/Appraisal.h"
#include "core/graph/Diagram.h"

namespace icr {

/// One number against one of its causes, for a drawing of abduction.
struct NoisePath {
    NodeId cause{};
    /// At the median of the noise, and at the person's own.
    std::vector<Point> typical;
    std::vector<Point> own;

    struct Stand {
        double cause = 0;
        double typical = 0;
        double own = 0;
    };
    Stand now;
    /// None unless the action moves the cause and leaves the variable to follow.
    std::optional<Stand> after;
};

/// Along the numeric cause that the action moves. All causes move together, from where they are
/// toward where the action takes them. Refuses a variable that has levels, has no numeric cause, or
/// is an effect of the outcome.
[[nodiscard]] Result<NoisePath> traceNoise(const Context& context, const Values& person,
                                           const Appraisal& appraisal, NodeId node);

} // namespace icr
