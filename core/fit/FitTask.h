#pragma once

#include "core/fit/MechanismFit.h"

namespace icr {

/// What a request for a fit comes to, once it is checked and its defaults are filled in.
struct FitTask {
    /// The usable ones, shuffled by their values.
    std::vector<std::size_t> rows;
    Domain domain;
    /// One for each parent. Free where the parent or the variable has no order.
    std::vector<Trend> trends;
    /// Of the whole table.
    Weighting weighting;
    /// How many rows of a cluster are worth one independent row. A form is chosen as if the table
    /// were that much shorter (Rao and Scott, 1981).
    double designEffect = 1;
    /// May be null.
    std::shared_ptr<const GapFills> fills;
};

[[nodiscard]] Result<FitTask> prepareFit(const Column& column,
                                         std::span<const Column* const> parents,
                                         const MechanismOptions& options);

} // namespace icr
