#pragma once

#include "core/data/Table.h"

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace icr {

/// A column that is a formula of others, as far as rounding lets one tell.
struct DerivedColumn {
    std::size_t column = 0;
    std::vector<std::size_t> inputs;
    /// For a reader.
    std::string formula;
    /// With the rounding as its noise.
    std::string equation;
};

struct DerivedCandidate {
    std::size_t column = 0;
    /// The higher it is, the likelier the column is to be derived.
    std::pair<bool, std::size_t> rank;
};

/// Finds weighted sums, products of powers, and bands of a number. Of the columns of one relation,
/// the candidate of the highest rank that the others give back is taken as the derived one, unless
/// `accept` declines it. Among equals it is the one that they determine best, as parts do their
/// sum, and then the earliest. No column is found twice, nor from one that was found from it.
void findDerivedColumns(std::span<const Column* const> columns,
                        std::vector<DerivedCandidate> candidates,
                        const std::function<bool(const DerivedColumn&)>& accept);

/// The equation of a column that is this expression of others, up to so large a residual.
std::string equationOfFormula(std::string_view expression, const Column& column,
                              double residual = 0);

} // namespace icr
