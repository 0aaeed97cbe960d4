#pragma once

#include "core/notebook/PinnedPlan.h"

namespace icr {

/// A row for each pinned plan, with its review at the same place. The command line's manual lists
/// the columns.
std::string pinsCsv(std::span<const PinnedPlan> pins, std::span<const PinReview> reviews);

} // namespace icr
