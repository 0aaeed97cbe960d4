#pragma once

#include "tests/support/PlainModels.h"

namespace icr::test {

/// A model with this many features, at least two, and an outcome after three quarters of them. Each
/// has up to three parents, with slopes of either sign. Most are numbers, some of them nonlinear;
/// up to four are binary or ordered. Costs vary, steps are 0.25, and there are no other rules.
PlainModel randomModel(std::size_t features, Seed seed);

} // namespace icr::test
