#pragma once

#include "core/data/Table.h"

#include <span>

namespace icr {

/// The rows that a fit can use: those with a value in each of the columns, and no extreme one.
std::vector<std::size_t> usableRows(std::span<const Column* const> columns);

/// All of the rows, or `most` of them chosen at random, in order.
std::vector<std::size_t> atMost(std::size_t most, std::vector<std::size_t> rows);

/// The same rows in an order that looks random, and that depends only on their values in these
/// columns: not on the order of the table's rows or columns, nor on their units.
std::vector<std::size_t> shuffledByValues(std::vector<std::size_t> rows,
                                          std::vector<const Column*> columns);

/// A variable and its parents in the first `most` of some rows, gathered fold by fold. The rows
/// are dealt out in their order, and the copies of a repeated row share a fold.
struct FoldedRows {
    FoldedRows(const Column& column, std::span<const Column* const> parents,
               std::span<const std::size_t> chosen, std::size_t most = std::dynamic_extent);

    std::vector<std::size_t> rows;
    std::vector<std::size_t> foldEnds;
    Column response;
    std::vector<Column> predictors;
};

Column gather(const Column& column, std::span<const std::size_t> rows);

} // namespace icr
