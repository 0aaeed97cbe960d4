#pragma once

#include "core/base/Diagnostic.h"
#include "core/classifier/TreeLearner.h"
#include "core/data/Table.h"

#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>

namespace icr {

/// One side of a split.
struct RowCondition {
    std::size_t predictor = 0;
    Comparison::Kind test = Comparison::Kind::Is;
    double value = 0;
};

struct TreeFinding {
    /// Of the log-likelihood of held-out rows, and that over its standard error.
    double gain = 0;
    double zScore = 0;
    /// The rows in which the prediction is most clearly off.
    std::vector<RowCondition> where;
    /// Whether it should be shifted up there.
    bool tooLow = false;
};

/// Boosts shallow trees on what a prediction leaves over (Friedman, 2001). Each half of the rows is
/// judged by the trees that were grown on the other.
class ResidualTrees {
public:
    /// The predictors have no gaps.
    explicit ResidualTrees(std::span<const Column> predictors);

    /// There are derivatives for each row, not yet weighted. A cluster stays in one half.
    TreeFinding challenge(std::vector<Derivatives> derivatives, const Weighting& weighting,
                          const std::stop_token& stop) const;

private:
    std::vector<BinnedFeature> m_predictors;
};

} // namespace icr
