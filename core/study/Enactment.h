#pragma once

#include "core/base/Random.h"
#include "core/model/Abduction.h"

namespace icr {

/// A table's row after an action, outcome included. The row's own outcome counts as seen. Noise
/// that the row reveals is kept; the rest is drawn within what the row allows, and the same seed
/// gives the same draw for every action.
[[nodiscard]] Result<Values> enactUnderModel(const Model& model, const Values& row, Seed noise,
                                             const Action& action);

} // namespace icr
