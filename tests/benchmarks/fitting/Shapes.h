#pragma once

#include "tests/support/TrueModel.h"

namespace icr::test {

// Models of shapes that the fitter has no term for, or only a clumsy one.

/// The fitter was developed with these in view.
std::vector<TrueModel> familiarShapes();
/// The width of the intervals was, too.
std::vector<TrueModel> laterShapes();
/// Nothing was tuned on these. A change that is tuned on them needs new ones.
std::vector<TrueModel> unseenShapes();

/// These go wrong just where their tables have nobody, which only a warning can tell.
std::vector<TrueModel> blindSpots();

} // namespace icr::test
