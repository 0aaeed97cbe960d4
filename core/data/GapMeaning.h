#pragma once

#include "core/base/Inquiry.h"
#include "core/data/Table.h"

namespace icr {

/// Asks whether the column does not apply where it is empty, if something suggests so: its gaps
/// are exactly the rows with one value of another column, or its name speaks of a time since
/// something.
void askWhatGapsMean(const Column& column, std::span<const Column* const> others, Inquiry& inquiry);

} // namespace icr
