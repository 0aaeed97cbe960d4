#pragma once

#include "core/data/Summary.h"
#include "core/data/Table.h"

namespace icr {

/// The values of a column that are not extreme lie from `low` to `high`.
struct UsualRange {
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();

    bool excludes(double value) const { return value < low || value > high; }
};

/// A few numbers are extreme if an empty stretch parts them from the rest that is over twice as
/// wide as all of the rest: a 9999 among incomes of 20 to 80. A few is one in a hundred, or one.
UsualRange usualRangeOf(const Column& column);

/// Without the extreme values, so that none of them decides a step or a cost.
Summary summarizeUsual(const Column& column, const Weighting& weighting = {});

} // namespace icr
