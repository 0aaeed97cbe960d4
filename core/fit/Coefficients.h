#pragma once

#include "core/fit/FormChoice.h"

#include <set>

namespace icr {

/// In the units of the columns: of the variable or its logarithm if it is a number, and else in
/// log-odds.
struct Coefficient {
    std::string term;
    /// Of a cause whose levels have no order, against its first.
    std::string level;
    /// Of a variable with several scores: the level that this one is for, from 1. Otherwise 0.
    std::size_t score = 0;
    /// Whether it is only the straight part of a curve.
    bool bends = false;
    double estimate = 0;
    double deviation = 0;
};

/// The posterior means and standard deviations, given the form. Without the intercepts.
std::vector<Coefficient> coefficientsOf(const EquationFit& fit,
                                        const std::set<std::string>& pooled);

} // namespace icr
