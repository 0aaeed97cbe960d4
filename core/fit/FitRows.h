#pragma once

#include "core/expression/Expression.h"
#include "core/fit/CaseWeights.h"

#include <span>

namespace icr {

struct FitTask;

/// The rows that a fit can use: those with a value in each of the columns, and no extreme one.
std::vector<std::size_t> usableRows(std::span<const Column* const> columns);

/// All of the rows, or `most` of them chosen at random, in order.
std::vector<std::size_t> atMost(std::size_t most, std::vector<std::size_t> rows);

/// The same rows in an order that looks random, and that depends only on their values in these
/// columns: not on the order of the table's rows or columns, nor on their units.
std::vector<std::size_t> shuffledByValues(std::vector<std::size_t> rows,
                                          std::vector<const Column*> columns,
                                          const Weighting& weighting = {});

/// At most so many of the rows, which have a value in these columns. Those of a table with weights
/// or clusters do not depend on its order.
std::vector<std::size_t> atMost(std::size_t most, std::vector<std::size_t> rows,
                                std::span<const Column* const> columns, const Weighting& weighting);

/// At most so many rows whose plain mean is near the weighted mean of these. One may come twice.
std::vector<std::size_t> typicalRows(std::size_t most, std::vector<std::size_t> rows,
                                     std::span<const Column* const> columns,
                                     const Weighting& weighting);

/// A variable and its parents in the first `most` of a task's rows, gathered fold by fold. The rows
/// are dealt out in their order. A cluster stays together, and the people of a counted row are
/// dealt out one by one, so that it may have a part in each fold. A row with gaps comes several
/// times in a run, filled in different ways.
struct FoldedRows {
    /// Of the task's fills.
    enum class Copies { Few, All };

    FoldedRows(const Column& column, std::span<const Column* const> parents, const FitTask& task,
               std::size_t most = std::dynamic_extent, Copies wanted = Copies::Few);

    CaseWeights cases() const { return {weights, groupEnds, designEffect, copies, filledRows}; }

    std::vector<std::size_t> rows;
    std::vector<std::size_t> foldEnds;
    Column response;
    /// The parents, and then an indicator for each number among them that may not apply.
    std::vector<Column> predictors;
    /// Of each predictor.
    std::vector<Expression> expressions;
    /// Whether any gap was filled in, other than with a code.
    bool hasFills = false;
    /// See `CaseWeights`.
    std::vector<double> weights;
    std::vector<std::size_t> groupEnds;
    double designEffect = 1;
    std::size_t copies = 1;
    std::vector<std::size_t> filledRows;

private:
    void gatherColumns(const Column& column, std::span<const Column* const> parents,
                       const GapFills* fills);
};

Column gather(const Column& column, std::span<const std::size_t> rows);

} // namespace icr
