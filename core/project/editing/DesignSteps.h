#pragma once

#include "core/base/Result.h"
#include "core/data/Table.h"
#include "core/data/TableStep.h"

#include <span>

// The steps that say how a table's rows were sampled and followed.

namespace icr {

/// The column of a step that weighs or clusters the rows or sets a horizon. Null for other steps.
const std::string* designColumnOf(const TableStep& step);

/// Such as "by dtime 1826". Empty if no step sets a horizon.
std::string horizonInWords(std::span<const TableStep> steps);
/// The same in a sentence, for a project that no longer has the step. It starts with a space.
std::string noticeOfHorizon(std::span<const TableStep> steps);

/// Whether they are whole, and few enough to add up exactly.
bool canBeCounts(const Column& weights);
/// Whole weights that add up to more are a population's, unless the user or the table says so.
inline constexpr double mostPresumedCounts = 1e6;

/// Each takes the step's column, which is the table's. A row may be left with a weight of 0.
[[nodiscard]] Result<void> setWeights(Table& table, const Column& weights, WeighRows::Kind kind);
[[nodiscard]] Result<void> setClusters(Table& table, const Column& clusters);
/// The columns of the other design steps explain nothing.
[[nodiscard]] Result<void> setHorizon(Table& table, const Column& time, const SetHorizon& step,
                                      std::span<const TableStep> steps);

/// What the weights, clusters and censoring of a table amount to, a sentence for each.
std::vector<std::string> describeDesign(const Table& table, std::span<const TableStep> steps);

} // namespace icr
