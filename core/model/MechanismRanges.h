#pragma once

#include "core/kernels/RangeProgram.h"
#include "core/kernels/ValueRange.h"
#include "core/model/Mechanism.h"

namespace icr {

// What a mechanism may do for any parameters within ranges. Parameters that break its rules give
// no result, and so do not count.

/// Of a number whose noise the evidence reveals.
ValueRange encloseValue(const Mechanism& mechanism, const Evidence& evidence,
                        std::span<const ValueRange> parameters);

/// The chance of each level. Null evidence stands for fresh noise. For the tails, see
/// `RangeProgram`.
void encloseChances(const Mechanism& mechanism, const Evidence* evidence,
                    std::span<const ValueRange> parameters, std::span<ValueRange> chances,
                    std::span<const ValueRange> tails = {});

/// Holds what `Mechanism::recompute` gives in each lane.
LaneRange encloseDrawn(const Mechanism& mechanism, const Evidence* evidence,
                       const RangeProgram::LaneOutputs& parameters, Lanes draws, RangeRoom& room);

} // namespace icr
