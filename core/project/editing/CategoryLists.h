#pragma once

#include "core/project/editing/InputCodes.h"

namespace icr {

/// LightGBM lists the categories of pandas' columns in order, but not which columns those are, and
/// it takes an ordered one for a number. This finds each list's input by the values of its
/// variable. It fails if the lists fit the inputs in no way, or in ways that differ.
[[nodiscard]] Result<InputCodes> codesFromLists(const ModelFacts& facts,
                                                std::span<const FedInput> fed);

} // namespace icr
