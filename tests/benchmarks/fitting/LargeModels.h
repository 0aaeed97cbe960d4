#pragma once

#include "tests/support/TrueModel.h"

namespace icr::test {

/// Of so many columns, with up to three parents each and eight for the outcome. Half are curved
/// numbers, and the rest are binary, whole or of four levels.
TrueModel wideModel(std::size_t columns);
/// The outcome has 40 causes.
TrueModel manyCausesModel();
/// A variable of 50 levels lies on the way to the outcome.
TrueModel manyLevelsModel();

} // namespace icr::test
