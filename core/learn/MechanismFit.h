#pragma once

#include "core/base/Result.h"
#include "core/data/Table.h"
#include "core/model/Variable.h"

#include <span>

namespace icr {

/// Fits a column on its parents, none of which has gaps, and writes the result as an ordinary
/// equation: linear with normal noise for a number, logistic for two levels, multinomial for more.
/// A number also gets the domain that its column suggests.
[[nodiscard]] Result<VariableDefinition> fitMechanism(const Column& column,
                                                      std::span<const Column* const> parents);

} // namespace icr
