#pragma once

#include "core/notebook/PinnedPlan.h"
#include "ui/widgets/Grid.h"

namespace icr::ui {

/// A column of captions, and then one for each pinned plan. The reviews are those of the same
/// plans, or none while they are made.
Grid pinsGrid(const std::vector<PinnedPlan>& pins, const std::vector<PinReview>& reviews,
              const Project& project);

} // namespace icr::ui
