#pragma once

#include "core/fit/AdditiveFit.h"

namespace icr {

/// Replaces the curvature of a finished fit by the precision that the problem's independent groups
/// of rows bear out. There is a penalty for each coefficient.
///
/// The covariance is a sandwich in its jackknife form (CR3; Bell and McCaffrey, 2002): the sum of
/// the squared Newton steps that leaving out each group would bring. Unlike the plain form, it is
/// not too small where a few groups decide a coefficient. To this come the prior's part, and a
/// share of the covariance of independent rows that vanishes as the groups outnumber the
/// coefficients (after Morel, Bokossa and Neerchal, 2003), which keeps it of full rank.
void allowForGroups(AdditiveFit& fit, const AdditiveProblem& problem,
                    std::span<const double> penalties);

} // namespace icr
