#pragma once

#include "core/model/Mechanism.h"

#include <memory>

namespace icr {

/// 1 when a uniform noise is at most p. The program gives p and, if it is known, p's log-odds.
std::unique_ptr<Mechanism> makeBinaryMechanism(Program program);

/// The levels cut one uniform noise into intervals. The program gives their probabilities.
std::unique_ptr<Mechanism> makeOrderedMechanism(Program program, std::size_t levelCount);

/// Gumbel-max noise, under which no level lies between two others. The program is as above.
std::unique_ptr<Mechanism> makeUnorderedMechanism(Program program, std::size_t levelCount);

} // namespace icr
