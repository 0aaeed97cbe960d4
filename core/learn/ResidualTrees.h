#pragma once

#include "core/data/Table.h"

#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>

namespace icr {

/// One side of a split.
struct RowCondition {
    enum class Test { UpTo, Above, Is, IsNot };
    std::size_t predictor = 0;
    Test test = Test::UpTo;
    double value = 0;
};

/// What a prediction leaves unexplained in each row: the slope of its log-likelihood, were it
/// shifted, and that slope's variance.
struct Leftovers {
    std::vector<double> slopes;
    std::vector<double> variances;
};

struct TreeFinding {
    /// Of the log-likelihood of held-out rows, and that over its standard error.
    double gain = 0;
    double clarity = 0;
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

    TreeFinding challenge(const Leftovers& leftovers, const std::stop_token& stop) const;

    struct Binned {
        std::vector<std::uint8_t> ofRow;
        /// The highest value of each bin.
        std::vector<double> tops;
        bool nominal = false;
    };

private:
    std::vector<Binned> m_predictors;
};

} // namespace icr
