#pragma once

#include "core/fit/FormChoice.h"

#include <set>

namespace icr {

/// For each group of parents, by their names: the p-value of its having no effect at all.
///
/// It is Wald's test of every term that one of them is part of, where a curve counts with the
/// degrees of freedom that it uses (Wood, 2013). A probability table may hold more than its score,
/// so there the Bayes factor against the table without them also counts, whose inverse bounds a
/// p-value.
std::vector<double> testCauses(const ChosenForm& chosen,
                               const std::vector<std::set<std::string>>& groups);

} // namespace icr
