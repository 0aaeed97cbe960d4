#pragma once

#include "core/data/Table.h"

#include <span>

namespace icr {

/// No censoring weight is larger, so that no one person decides a result.
inline constexpr double largestCensoringWeight = 20;

/// Turns a Binary column that is 1 for no event during follow-up into one for no event by the
/// horizon. Someone who was lost before it gets a gap, and all others a censoring weight: 1 over
/// the chance that such a person is followed for as long as it took to know (Robins and Rotnitzky,
/// 1992).
///
/// That chance comes from a Cox regression of the time of loss on the covariates, with Breslow's
/// rule for ties. An event comes before a loss at the same time. A covariate's gap counts as its
/// median.
Column outcomeAtHorizon(Column outcome, const Column& time, double horizon,
                        std::span<const Column* const> covariates, const Weighting& weighting);

} // namespace icr
