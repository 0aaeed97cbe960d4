#pragma once

#include "core/fit/AdditiveFit.h"
#include "core/fit/Matrix.h"

namespace icr {

/// Makes a finished fit on filled-in rows no surer than their known values allow.
///
/// By Louis (1982), the information of what was observed is that of the filled-in rows, less the
/// variance of each row's gradient among its copies. `supposed` is the curvature before any
/// allowance for groups.
void allowForGaps(AdditiveFit& fit, const AdditiveProblem& problem, const Matrix& supposed);

} // namespace icr
